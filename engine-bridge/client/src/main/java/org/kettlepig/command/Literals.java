package org.kettlepig.command;

import java.util.List;
import java.util.regex.Pattern;

/** Text that is to pass through a setting unchanged. */
public final class Literals {
  /** The start of a reference, and the start of a value in quotes or backticks. */
  private static final Pattern MEANINGFUL =
      Pattern.compile("(?s)\\$(?=[{\\[])|%(?=%)|^(?=\\s*['\"`]).");

  private static final Pattern MEANINGFUL_IN_QUOTES = Pattern.compile("[\\\\'$%]");

  private Literals() {}

  /** Writes, as a character code, whatever a setting would take for a reference or for quoting. */
  public static String escape(String value) {
    return asCodes(MEANINGFUL, value);
  }

  /** Quotes a parameter again, from its pieces: in turn Pig's text, and data. */
  static String quote(List<String> pieces) {
    StringBuilder typed = new StringBuilder("'");
    for (int i = 0; i < pieces.size(); i++) {
      typed.append(
          i % 2 == 0
              ? pieces.get(i).replace("'", "\\'")
              : asCodes(MEANINGFUL_IN_QUOTES, pieces.get(i)));
    }
    return typed.append('\'').toString();
  }

  private static String asCodes(Pattern characters, String text) {
    return characters
        .matcher(text)
        .replaceAll(found -> String.format("\\$[%02X]", (int) found.group().charAt(0)));
  }
}
