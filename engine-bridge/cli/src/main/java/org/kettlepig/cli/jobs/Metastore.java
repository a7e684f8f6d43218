package org.kettlepig.cli.jobs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.kettlepig.host.NamedCluster;
import org.w3c.dom.Element;

/** The named clusters that Spoon keeps on disk. */
public final class Metastore {
  private final File folder;

  public Metastore(Map<String, String> variables) {
    String root =
        variables.getOrDefault(
            "PENTAHO_METASTORE_FOLDER", System.getProperty("user.home") + "/.pentaho");
    folder = new File(root, "metastore/pentaho/NamedCluster");
  }

  public Optional<NamedCluster> namedCluster(String name) throws IOException {
    for (File file : filesIn(folder, ".xml")) {
      if (file.getName().equalsIgnoreCase(name + ".xml")) {
        Element cluster = Xml.read(file);
        String saved = Xml.text(cluster, "name");
        return Optional.of(NamedCluster.of(saved, attributes(cluster), siteFiles(cluster, saved)));
      }
    }
    return Optional.empty();
  }

  private static Map<String, String> attributes(Element parent) {
    Map<String, String> values = new HashMap<>();
    for (Element child : Xml.all(parent, "children", "child")) {
      if (Xml.all(child, "children", "child").isEmpty()) {
        values.put(Xml.text(child, "id"), Xml.text(child, "value"));
      }
    }
    return values;
  }

  /** Those inside the cluster's own file win over those beside it. */
  private Map<String, String> siteFiles(Element cluster, String name) throws IOException {
    Map<String, String> files = new HashMap<>();
    for (File file : filesIn(new File(folder, "Configs/" + name), "-site.xml")) {
      files.put(file.getName(), Files.readString(file.toPath()));
    }
    for (Element member : Xml.all(cluster, "children", "child", "children", "child")) {
      Map<String, String> fields = attributes(member);
      String fileName = fields.getOrDefault("siteFileName", "");
      if (fileName.endsWith("-site.xml")) {
        files.put(fileName, fields.getOrDefault("siteFileContents", ""));
      }
    }
    return files;
  }

  private static List<File> filesIn(File directory, String ending) {
    File[] files = directory.listFiles((parent, name) -> name.endsWith(ending));
    return files == null ? List.of() : List.of(files);
  }
}
