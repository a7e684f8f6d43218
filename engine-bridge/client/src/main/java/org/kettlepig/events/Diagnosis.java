package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.io.PrintWriter;
import java.io.Serializable;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.kettlepig.text.Messages;

/** Why something failed, where, and how the user can fix it. */
@AutoValue
public abstract class Diagnosis implements Serializable {
  private static final Messages MESSAGES = Messages.of(Diagnosis.class);

  /** The root cause. */
  public abstract String cause();

  public abstract @Nullable String fix();

  public abstract @Nullable Position position();

  /** A stack trace or the like, for Detailed and the log file. */
  public abstract @Nullable String trace();

  /** Whether the same run could succeed later, as after an outage. */
  public abstract boolean isTransient();

  public static Diagnosis of(String cause) {
    return new AutoValue_Diagnosis(cause, null, null, null, false);
  }

  /** The cause is the message KEY, and the fix is KEY.fix. Both get the arguments. */
  public static Diagnosis of(Messages messages, String key, @Nullable Object... arguments) {
    return of(messages.get(key, arguments)).withFix(messages.get(key + ".fix", arguments));
  }

  public Diagnosis withCause(String cause) {
    return new AutoValue_Diagnosis(cause, fix(), position(), trace(), isTransient());
  }

  public Diagnosis withFix(@Nullable String fix) {
    return new AutoValue_Diagnosis(cause(), fix, position(), trace(), isTransient());
  }

  public Diagnosis at(@Nullable Position position) {
    return new AutoValue_Diagnosis(cause(), fix(), position, trace(), isTransient());
  }

  /** Points at the first of the places that may be at fault, and names the other lines. */
  public Diagnosis atOneOf(List<Position> places) {
    if (places.isEmpty()) {
      return this;
    }
    String others =
        places.stream()
            .map(place -> place.file() + ":" + place.line())
            .distinct()
            .skip(1)
            .collect(Collectors.joining(", "));
    String cause = others.isEmpty() ? cause() : MESSAGES.get("orAt", cause(), others);
    return new AutoValue_Diagnosis(cause, fix(), places.get(0), trace(), isTransient());
  }

  public Diagnosis withTrace(@Nullable String trace) {
    return new AutoValue_Diagnosis(cause(), fix(), position(), trace, isTransient());
  }

  public Diagnosis withTraceOf(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return withTrace(trace.toString());
  }

  public Diagnosis asTransient() {
    return transientIf(true);
  }

  /** For an exception, use {@link TransientFailures} to decide this. */
  public Diagnosis transientIf(boolean isTransient) {
    return new AutoValue_Diagnosis(cause(), fix(), position(), trace(), isTransient);
  }

  /** Cuts the texts that may quote data of any length. */
  public Diagnosis shortenedTo(int length) {
    String trace = trace();
    return new AutoValue_Diagnosis(
        cut(cause(), length),
        fix(),
        position(),
        trace == null ? null : cut(trace, length),
        isTransient());
  }

  private static String cut(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + "...";
  }

  /** {@code file:line:column: cause}. */
  public String headline() {
    Position at = position();
    if (at == null) {
      return cause();
    }
    return at.file()
        + ":"
        + at.line()
        + (at.column() > 0 ? ":" + at.column() : "")
        + ": "
        + cause();
  }

  /** The headline, the script's line with a caret under the place, and the fix. */
  public String describe() {
    StringBuilder text = new StringBuilder(headline());
    Position at = position();
    if (at != null) {
      text.append("\n    ").append(at.text().replace('\t', ' '));
      if (at.column() > 0) {
        text.append("\n    ").append(" ".repeat(at.column() - 1)).append('^');
      }
    }
    if (fix() != null) {
      text.append('\n').append(MESSAGES.get("fix", fix()));
    }
    return text.toString();
  }
}
