package org.kettlepig.cli.jobs;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.TreeMap;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;

/** Java properties files, in UTF-8 or else in Latin-1. */
public final class PropertyFiles {
  private static final Messages MESSAGES = Messages.of(PropertyFiles.class);

  private PropertyFiles() {}

  public static Map<String, String> read(File file) {
    try (InputStream in = new FileInputStream(file)) {
      ResourceBundle properties = new PropertyResourceBundle(in);
      Map<String, String> values = new TreeMap<>();
      // An editor's byte-order mark would become part of the first name.
      properties
          .keySet()
          .forEach(key -> values.put(key.replace("\uFEFF", ""), properties.getString(key)));
      return values;
    } catch (IOException | IllegalArgumentException e) {
      throw new Failure(Diagnosis.of(MESSAGES.get("properties.unreadable", file, e.getMessage())));
    }
  }

  /** The user's {@code kettle.properties}, if there is one. */
  static Map<String, String> ofKettle(Map<String, String> environment) {
    String home = environment.getOrDefault("KETTLE_HOME", "");
    File file =
        new File(
            home.isEmpty() ? System.getProperty("user.home") : home, ".kettle/kettle.properties");
    return file.isFile() ? read(file) : Map.of();
  }
}
