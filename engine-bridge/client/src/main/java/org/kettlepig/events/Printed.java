package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** A line of standard output: from DESCRIBE, EXPLAIN, a command or a UDF. */
@AutoValue
public abstract class Printed implements Event {
  public abstract String line();

  public static Printed of(String line) {
    return new AutoValue_Printed(line);
  }
}
