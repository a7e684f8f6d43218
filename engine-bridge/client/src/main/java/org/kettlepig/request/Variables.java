package org.kettlepig.request;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.host.Host;
import org.kettlepig.text.Messages;

/** References to the host's variables in a setting. */
public final class Variables {
  private static final Messages MESSAGES = Messages.of(Variables.class);

  /** The three forms that Kettle and Hop substitute. */
  static final Pattern REFERENCE =
      Pattern.compile("\\$\\{[^}]+}|%%[\\w.-]+%%|\\$\\[\\p{XDigit}{2}(,\\s*\\p{XDigit}{2})*]");

  private Variables() {}

  public static boolean occurIn(String text) {
    return REFERENCE.matcher(text).find();
  }

  /**
   * Replaces every reference. A host would leave an undefined one in place, where it ends up in a
   * path or in data; here it fails the run.
   *
   * @param where names the setting in that failure
   */
  public static String resolve(String text, Host host, String where) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(valueOf(reference.group(), host, where)));
  }

  static String valueOf(String reference, Host host, String where) {
    String value = host.expand(reference);
    if (value == null) {
      throw new Failure(
          Diagnosis.of(MESSAGES.get("undefined", where, reference))
              .withFix(MESSAGES.get("undefined.fix")));
    }
    return value;
  }
}
