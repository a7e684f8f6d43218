package org.kettlepig.command;

import java.util.regex.Pattern;

/** Text that is to pass through a setting unchanged. */
public final class Literals {
  private Literals() {}

  /** Writes, as a character code, whatever a setting would take for a reference or for quoting. */
  public static String escape(String value) {
    return Pattern.compile("\\$(?=[{\\[])|%(?=%)|^['\"`]")
        .matcher(value)
        .replaceAll(found -> String.format("\\$[%02X]", (int) found.group().charAt(0)));
  }
}
