package org.kettlepig.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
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

  /** Stands in, during a check, for the value of a variable that is known only at run time. */
  public static final String UNKNOWN = "known_at_run_time";

  private static final int MAX_DEPTH = 10;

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

  /** Splits a text at its references. The text between them gets the given kind. */
  static List<ValuePart> partsOf(
      String text, ValuePart.Kind kind, Function<String, List<ValuePart>> references) {
    List<ValuePart> parts = new ArrayList<>();
    int end = 0;
    for (Matcher reference = REFERENCE.matcher(text); reference.find(); ) {
      parts.add(ValuePart.of(kind, text.substring(end, reference.start())));
      parts.addAll(references.apply(reference.group()));
      end = reference.end();
    }
    parts.add(ValuePart.of(kind, text.substring(end)));
    return parts;
  }

  /** A reference's value for Pig. In a secret it is decrypted, as in the host's password fields. */
  static List<ValuePart> dataOf(String reference, boolean secret, Host host, String where) {
    String value = unescaped(reference, valueOf(reference, host, where));
    String plain = secret ? host.decrypt(value) : value;
    if (plain == null) {
      throw new Failure(Diagnosis.of(MESSAGES.get("undecryptable", where, reference)));
    }
    return nested(nameOf(reference), plain, host, 0);
  }

  /**
   * A variable's value, split where other variables stood in its definition. The host decides the
   * value, so parts that do not add up to it are not used.
   */
  static List<ValuePart> nested(String name, String value, Host host, int depth) {
    List<ValuePart> whole = List.of(ValuePart.of(ValuePart.Kind.VARIABLE, value));
    String definition = host.definitionOf(name);
    if (definition == null || definition.equals(value) || value.isEmpty() || depth == MAX_DEPTH) {
      return whole;
    }
    List<ValuePart> parts =
        partsOf(
            definition,
            ValuePart.Kind.TEXT,
            inner ->
                nested(
                    nameOf(inner),
                    Objects.requireNonNullElse(host.expand(inner), inner),
                    host,
                    depth + 1));
    return ValuePart.join(parts).equals(value) ? parts : whole;
  }

  private static String nameOf(String reference) {
    return reference.substring(2, reference.length() - (reference.endsWith("%") ? 2 : 1));
  }

  /**
   * A host gives its job's folder as an escaped URL, whose {@code %20} Pig would take literally.
   */
  private static String unescaped(String reference, String value) {
    return reference.startsWith("Internal.", 2) ? unescapedIfFileUrl(value) : value;
  }

  static String unescapedIfFileUrl(String value) {
    if (!value.startsWith("file:")) {
      return value;
    }
    return ESCAPES
        .matcher(value)
        .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), UTF_8)));
  }

  static String valueOf(String reference, Host host, String where) {
    String value = host.expand(reference);
    if (value == null) {
      throw new Failure(MESSAGES, "undefined", where, reference);
    }
    return value;
  }
}
