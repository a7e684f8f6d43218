package org.kettlepig.cli;

import org.kettlepig.entry.PigEntry;

/** Job files for tests. Each tag of an entry stands on a line of its own. */
final class Jobs {
  private Jobs() {}

  /** The first entry starts on line 4. */
  static String job(String parameters, String... entries) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<job><name>nightly</name><parameters>"
        + parameters
        + "</parameters>\n<entries><entry><name>START</name><type>SPECIAL</type></entry>\n"
        + String.join("\n", entries)
        + "</entries></job>";
  }

  static String jobParameter(String name, String defaultValue) {
    return "<parameter>" + tag("name", name) + tag("default_value", defaultValue) + "</parameter>";
  }

  static String entry(String name, String... tags) {
    return "<entry>"
        + tag("name", name)
        + tag("type", PigEntry.ID)
        + tag("local_execution", "Y")
        + "\n"
        + String.join("\n", tags)
        + "</entry>";
  }

  static String script(String file) {
    return tag("script_file", "${Internal.Entry.Current.Directory}/" + file);
  }

  static String parameters(String... rows) {
    return tag("script_parameters", String.join("", rows));
  }

  static String row(String name, String value) {
    return tag("parameter", tag("name", name) + tag("value", value));
  }

  static String secret(String name, String saved) {
    return tag("parameter", tag("name", name) + tag("value", saved) + tag("secret", "Y"));
  }

  static String tag(String name, String text) {
    return "<" + name + ">" + text + "</" + name + ">";
  }
}
