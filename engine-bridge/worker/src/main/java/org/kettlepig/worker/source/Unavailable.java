package org.kettlepig.worker.source;

import org.kettlepig.events.Diagnosis;

/** A file that a script names is not to be had now, although it may be when its turn comes. */
public final class Unavailable extends Exception {
  private static final long serialVersionUID = 1;

  private final Diagnosis diagnosis;
  private final boolean absent;

  private Unavailable(Diagnosis diagnosis, boolean absent) {
    super(diagnosis.cause());
    this.diagnosis = diagnosis;
    this.absent = absent;
  }

  static Unavailable absent(Diagnosis diagnosis) {
    return new Unavailable(diagnosis, true);
  }

  public static Unavailable notLookedFor(String reason) {
    return new Unavailable(Diagnosis.of(reason), false);
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }

  /** Whether the file was looked for, and is not there. */
  public boolean isAbsent() {
    return absent;
  }
}
