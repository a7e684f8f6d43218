package org.kettlepig.settings;

import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.kettlepig.text.PigStrings;

/** Keeps secret values out of text that people read. */
public final class Secrets {
  public static final String MASK = "********";

  private final List<String> values;

  private Secrets(List<String> values) {
    this.values = values;
  }

  /** Logs are masked line by line, so each line of a value counts as a secret. */
  public static Secrets of(Collection<NamedValue> rows) {
    return new Secrets(
        rows.stream()
            .filter(NamedValue::secret)
            .flatMap(row -> row.value().lines())
            .filter(line -> !line.isBlank())
            // Pig's messages quote the script, in which the value is escaped.
            .flatMap(line -> Stream.of(line, PigStrings.escape(line)).distinct())
            .sorted(Comparator.comparingInt(String::length).reversed())
            .collect(toList()));
  }

  public String mask(String text) {
    String masked = text;
    for (String value : values) {
      masked = masked.replace(value, MASK);
    }
    return masked;
  }
}
