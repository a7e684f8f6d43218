package org.kettlepig.text;

import java.util.Locale;

/** Writes text so that it stands for itself between the quotes of a Pig string. */
public final class PigStrings {
  private PigStrings() {}

  public static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.chars().forEach(c -> escaped.append(escape((char) c)));
    return escaped.toString();
  }

  public static String escape(char c) {
    switch (c) {
      case '\\':
      case '\'':
        return "\\" + c;
      case '\n':
        return "\\n";
      case '\t':
        return "\\t";
      default:
        return c < ' ' || c >= 0xFFFE
            ? String.format(Locale.ROOT, "\\u%04x", (int) c)
            : String.valueOf(c);
    }
  }
}
