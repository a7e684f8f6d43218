package org.kettlepig.events;

/** Log levels from the most to the least important. Hosts show a warning at Minimal. */
public enum Level {
  ERROR,
  WARNING,
  BASIC,
  DETAILED,
  DEBUG;

  /** Whether a log kept at this level shows a message of the other. */
  public boolean shows(Level message) {
    return message.compareTo(this) <= 0;
  }
}
