package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.io.Serializable;

/** A place in the user's own script, macro file or parameter file. */
@AutoValue
public abstract class Position implements Serializable {
  public abstract String file();

  /** Counted from 1. */
  public abstract int line();

  /** Counted from 1, or 0 where unknown. */
  public abstract int column();

  /** The line as the user wrote it. */
  public abstract String text();

  public static Position of(String file, int line, int column, String text) {
    return new AutoValue_Position(file, line, column, text);
  }
}
