package org.kettlepig.ui;

import com.google.auto.value.AutoValue;
import org.kettlepig.settings.Settings;

/** What the dialog edits: an entry's name and its settings. */
@AutoValue
public abstract class Edited {
  public abstract String name();

  public abstract Settings settings();

  public static Edited of(String name, Settings settings) {
    return new AutoValue_Edited(name, settings);
  }
}
