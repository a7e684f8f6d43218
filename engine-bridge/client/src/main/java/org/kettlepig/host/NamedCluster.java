package org.kettlepig.host;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.Map;

/** A cluster defined in the host's metastore. */
@AutoValue
public abstract class NamedCluster implements Serializable {
  public abstract String name();

  /** By the metastore's names, such as {@code hdfsHost} and {@code jobTrackerPort}. */
  public abstract Map<String, String> attributes();

  /** The contents of its {@code *-site.xml} files, by name. */
  public abstract Map<String, String> siteFiles();

  public static NamedCluster of(
      String name, Map<String, String> attributes, Map<String, String> siteFiles) {
    return new AutoValue_NamedCluster(name, Map.copyOf(attributes), Map.copyOf(siteFiles));
  }
}
