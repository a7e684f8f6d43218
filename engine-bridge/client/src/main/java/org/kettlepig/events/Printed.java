package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** A line of standard output: from DUMP, DESCRIBE, EXPLAIN, a command or a UDF. */
@AutoValue
public abstract class Printed implements Event {
  public abstract String line();

  /** Whether the line is a row of a DUMP, of which a log shows only the first. */
  public abstract boolean dumped();

  public static Printed of(String line, boolean dumped) {
    return new AutoValue_Printed(line, dumped);
  }
}
