package org.kettlepig.check;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;

/** Settings under which this entry behaves differently than Pentaho's, or than they suggest. */
final class Differences {
  private static final Messages MESSAGES = Messages.of(Differences.class);
  private static final Pattern QUOTED = Pattern.compile("(?s)'.*'|\".*\"|`.*`");
  private static final Pattern SEVERAL_WORDS = Pattern.compile("\\S\\s+\\S");

  /** Pig reads it as another parameter's value. A reference in braces is the host's. */
  private static final Pattern PARAMETER = Pattern.compile("(?<!\\\\)\\$[A-Za-z_]");

  private Differences() {}

  static List<String> of(Settings typed) {
    List<String> differences = new ArrayList<>();
    if (!typed.get(Setting.BLOCKING)) {
      differences.add(MESSAGES.get("background", Setting.BLOCKING.label()));
      if (typed.get(Setting.DUMP_TO_ROWS)) {
        differences.add(MESSAGES.get("background.rows", Setting.DUMP_TO_ROWS.label()));
      }
    }
    for (NamedValue parameter : typed.get(Setting.PARAMETERS)) {
      String value = parameter.value().strip();
      if (parameter.secret() || QUOTED.matcher(value).matches()) {
        continue;
      }
      if (SEVERAL_WORDS.matcher(value).find()) {
        differences.add(MESSAGES.get("parameter.words", parameter.name()));
      } else if (PARAMETER.matcher(value).find()) {
        differences.add(MESSAGES.get("parameter.dollar", parameter.name()));
      } else if (value.contains("\\") && value.length() > 2) {
        differences.add(MESSAGES.get("parameter.backslash", parameter.name()));
      }
    }
    return differences;
  }
}
