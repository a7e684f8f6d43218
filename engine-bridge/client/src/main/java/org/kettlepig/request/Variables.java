package org.kettlepig.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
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

  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  /** What a host that only checks gives for a variable that is known only at run time. */
  public static final String UNKNOWN = "known_at_run_time";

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

  /** Replaces every reference in a value that goes to Pig, and not to the host's file system. */
  static String resolveData(String text, Host host, String where) {
    return REFERENCE
        .matcher(text)
        .replaceAll(reference -> Matcher.quoteReplacement(dataOf(reference.group(), host, where)));
  }

  /**
   * A host gives its job's folder as an escaped URL, whose {@code %20} Pig would take literally.
   */
  static String dataOf(String reference, Host host, String where) {
    String value = valueOf(reference, host, where);
    if (!reference.startsWith("Internal.", 2) || !value.startsWith("file:")) {
      return value;
    }
    return ESCAPES
        .matcher(value)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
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
