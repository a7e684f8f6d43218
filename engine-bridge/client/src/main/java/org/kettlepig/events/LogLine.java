package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** A message for the log. It may hold several lines. */
@AutoValue
public abstract class LogLine implements Event {
  public abstract Level level();

  public abstract String text();

  public static LogLine of(Level level, String text) {
    return new AutoValue_LogLine(level, text);
  }
}
