package org.kettlepig.settings;

import com.google.auto.value.AutoValue;
import java.io.Serializable;

/** A row of the parameter table or the property table. The value is never encoded here. */
@AutoValue
public abstract class NamedValue implements Serializable {
  public abstract String name();

  public abstract String value();

  public abstract boolean secret();

  public static NamedValue of(String name, String value) {
    return of(name, value, false);
  }

  public static NamedValue of(String name, String value, boolean secret) {
    return new AutoValue_NamedValue(name, value, secret);
  }

  @Override
  public final String toString() {
    return name() + "=" + (secret() ? Secrets.MASK : value());
  }
}
