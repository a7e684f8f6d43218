package org.kettlepig.request;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/** A script or a parameter file on its way to the worker. */
@AutoValue
public abstract class Source implements Serializable {
  /** What messages call it. */
  public abstract String name();

  /** Null for a script typed into the entry. */
  public abstract @Nullable URI location();

  /** Null where the worker is to read the location: a local file, or one on a cluster. */
  public abstract @Nullable String text();

  public static Source of(String name, @Nullable URI location, @Nullable String text) {
    return new AutoValue_Source(name, location, text);
  }
}
