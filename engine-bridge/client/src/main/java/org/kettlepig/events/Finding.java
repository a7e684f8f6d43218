package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** A result of checking a script without running it. */
@AutoValue
public abstract class Finding implements Fact {
  public abstract Severity severity();

  public abstract Diagnosis diagnosis();

  public static Finding of(Severity severity, Diagnosis diagnosis) {
    return new AutoValue_Finding(severity, diagnosis);
  }

  /** Only an error fails the check. */
  public enum Severity {
    ERROR,
    WARNING,
    NOT_CHECKED
  }
}
