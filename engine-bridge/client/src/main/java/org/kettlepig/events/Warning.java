package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** Something that the summary must say, although the script may succeed. */
@AutoValue
public abstract class Warning implements Fact {
  public abstract String text();

  public static Warning of(String text) {
    return new AutoValue_Warning(text);
  }
}
