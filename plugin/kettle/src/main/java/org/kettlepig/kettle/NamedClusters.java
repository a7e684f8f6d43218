package org.kettlepig.kettle;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kettlepig.host.NamedCluster;
import org.pentaho.di.metastore.MetaStoreConst;
import org.pentaho.metastore.api.IMetaStore;
import org.pentaho.metastore.api.IMetaStoreAttribute;
import org.pentaho.metastore.api.IMetaStoreElement;
import org.pentaho.metastore.api.IMetaStoreElementType;
import org.pentaho.metastore.api.exceptions.MetaStoreException;

/** The clusters that Pentaho's Big Data plugin keeps in the metastore, read without that plugin. */
final class NamedClusters {
  private static final String NAMESPACE = "pentaho";
  private static final String TYPE = "NamedCluster";

  private NamedClusters() {}

  static List<String> names(@Nullable IMetaStore metaStore) throws IOException {
    return all(metaStore).stream().map(IMetaStoreElement::getName).sorted().collect(toList());
  }

  static Optional<NamedCluster> find(@Nullable IMetaStore metaStore, String name)
      throws IOException {
    for (IMetaStoreElement cluster : all(metaStore)) {
      // As the metastore itself matches names.
      if (name.equalsIgnoreCase(cluster.getName())) {
        return Optional.of(NamedCluster.of(cluster.getName(), values(cluster), siteFiles(cluster)));
      }
    }
    return Optional.empty();
  }

  private static List<IMetaStoreElement> all(@Nullable IMetaStore metaStore) throws IOException {
    if (metaStore == null) {
      return List.of();
    }
    try {
      IMetaStoreElementType type = metaStore.getElementTypeByName(NAMESPACE, TYPE);
      return type == null ? List.of() : metaStore.getElements(NAMESPACE, type);
    } catch (MetaStoreException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private static Map<String, String> values(IMetaStoreAttribute parent) {
    Map<String, String> values = new HashMap<>();
    for (IMetaStoreAttribute child : parent.getChildren()) {
      if (child.getValue() != null && child.getChildren().isEmpty()) {
        values.put(child.getId(), child.getValue().toString());
      }
    }
    return values;
  }

  /** Newer versions keep site files inside the cluster, older ones in a folder beside it. */
  private static Map<String, String> siteFiles(IMetaStoreElement cluster) throws IOException {
    Map<String, String> files = new HashMap<>();
    for (IMetaStoreAttribute child : cluster.getChildren()) {
      if ("siteFiles".equals(child.getId())) {
        for (IMetaStoreAttribute siteFile : child.getChildren()) {
          Map<String, String> fields = values(siteFile);
          String name = fields.getOrDefault("siteFileName", "");
          if (isSiteFile(name)) {
            files.put(name, fields.getOrDefault("siteFileContents", ""));
          }
        }
      }
    }
    File folder =
        new File(
            MetaStoreConst.getDefaultPentahoMetaStoreLocation(),
            String.join("/", "metastore", NAMESPACE, TYPE, "Configs", cluster.getName()));
    File[] beside = folder.listFiles((parent, name) -> isSiteFile(name));
    for (File file : beside == null ? new File[0] : beside) {
      files.putIfAbsent(file.getName(), Files.readString(file.toPath()));
    }
    return files;
  }

  /** Keytabs and driver settings are kept in the same places. */
  private static boolean isSiteFile(String name) {
    return name.endsWith("-site.xml");
  }
}
