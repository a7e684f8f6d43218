package org.kettlepig.cli.jobs;

import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.settings.stored.PasswordCodec;
import org.kettlepig.settings.stored.SettingsXml;
import org.w3c.dom.Element;

/** A Pig entry in a job's file. */
public final class SavedEntry {
  private final Element element;
  private final Settings settings;

  SavedEntry(Element element, PasswordCodec passwords) {
    this.element = element;
    this.settings = SettingsXml.read(element, passwords);
  }

  public String name() {
    return Xml.text(element, "name");
  }

  public Settings settings() {
    return settings;
  }

  public int line() {
    return Xml.line(element);
  }

  /** The line on which a setting starts, or else that of the entry. */
  public int lineOf(Setting<?> setting) {
    return Xml.all(element, setting.key()).stream().findFirst().map(Xml::line).orElse(line());
  }
}
