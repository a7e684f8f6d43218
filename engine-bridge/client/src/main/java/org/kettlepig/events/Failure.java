package org.kettlepig.events;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kettlepig.text.Messages;

/** Ends a request with a diagnosis. Unchecked, so that it can be thrown from inside Pig's calls. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Diagnosis diagnosis;

  public Failure(Diagnosis diagnosis) {
    super(diagnosis.headline());
    this.diagnosis = diagnosis;
  }

  /** With {@linkplain Diagnosis#of(Messages, String, Object...) a message and its fix}. */
  public Failure(Messages messages, String key, @Nullable Object... arguments) {
    this(Diagnosis.of(messages, key, arguments));
  }

  public Failure(Diagnosis diagnosis, Throwable cause) {
    super(diagnosis.headline(), cause);
    this.diagnosis = diagnosis.withTraceOf(cause);
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }

  /** The diagnosis of a failure that others have wrapped in exceptions of their own. */
  public static Optional<Diagnosis> within(Throwable thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof Failure) {
        return Optional.of(((Failure) cause).diagnosis);
      }
    }
    return Optional.empty();
  }
}
