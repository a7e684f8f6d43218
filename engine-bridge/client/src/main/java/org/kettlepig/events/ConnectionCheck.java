package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import org.jspecify.annotations.Nullable;

/** One line of the doctor's findings. */
@AutoValue
public abstract class ConnectionCheck implements Fact {
  /** What was tried, such as "NameNode". */
  public abstract String subject();

  public abstract Verdict verdict();

  public abstract String detail();

  public abstract @Nullable String remedy();

  public static ConnectionCheck of(
      String subject, Verdict verdict, String detail, @Nullable String remedy) {
    return new AutoValue_ConnectionCheck(subject, verdict, detail, remedy);
  }

  /** Only {@link #FAILED} keeps scripts from running. */
  public enum Verdict {
    OK,
    WARNING,
    FAILED,
    SKIPPED
  }
}
