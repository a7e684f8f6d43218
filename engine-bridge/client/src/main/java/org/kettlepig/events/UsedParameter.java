package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import org.jspecify.annotations.Nullable;

/** A parameter that the script takes from outside. */
@AutoValue
public abstract class UsedParameter implements Fact {
  public abstract String name();

  /** The value of its {@code %default}, if it has one. */
  public abstract @Nullable String defaultValue();

  public static UsedParameter of(String name, @Nullable String defaultValue) {
    return new AutoValue_UsedParameter(name, defaultValue);
  }
}
