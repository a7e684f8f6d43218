package org.kettlepig.request;

import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;

/** The two ways of typing a parameter's value that meant something to Pig: quotes and backticks. */
final class ParameterQuoting {
  private static final Messages MESSAGES = Messages.of(ParameterQuoting.class);

  private ParameterQuoting() {}

  /** Whether one pair of quotes encloses all of it, as it does not in {@code 'a', 'b'}. */
  static boolean isQuoted(String typed) {
    String value = typed.strip();
    if (value.length() < 2 || "'\"".indexOf(value.charAt(0)) < 0) {
      return false;
    }
    String quote = value.substring(0, 1);
    return value.endsWith(quote)
        && !value.substring(1, value.length() - 1).replace("\\" + quote, "").contains(quote);
  }

  static boolean isCommand(String typed) {
    String value = typed.strip();
    return value.length() > 2
        && value.startsWith("`")
        && value.indexOf('`', 1) == value.length() - 1;
  }

  static Failure commandRefused(String where) {
    return new Failure(MESSAGES, "backticks", where);
  }

  /** What stands between the quotes. */
  static String unquoted(String typed) {
    String value = typed.strip();
    String quote = value.substring(0, 1);
    return value.substring(1, value.length() - 1).replace("\\" + quote, quote);
  }
}
