package org.kettlepig.request;

import java.io.File;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipFile;
import org.kettlepig.events.Failure;
import org.kettlepig.host.Host;

/**
 * The temporary folder in which Carte or Hop Server keeps a job that it was passed as an export.
 */
final class ServerFolder {
  /** The variable for the job's folder, and a file that only an export for a server has. */
  private static final Map<String, String> MARKERS =
      Map.of(
          "${Internal.Entry.Current.Directory}", "__job_execution_configuration__.xml",
          "${Internal.Entry.Current.Folder}", "__workflow_execution_configuration__.xml");

  private ServerFolder() {}

  /**
   * Empty for any other job. Carte unpacks the export into a folder of its own. Hop Server leaves
   * the zip in the machine's temporary folder, which counts only as the working directory.
   */
  static String of(File workingDirectory, Host host) {
    for (Map.Entry<String, String> marker : MARKERS.entrySet()) {
      String folder = Objects.requireNonNullElse(host.expand(marker.getKey()), "");
      String zip = zipOf(folder);
      try {
        if (!zip.isEmpty()) {
          File file = Locations.localFile(zip, workingDirectory, host);
          if (workingDirectory.equals(file.getParentFile()) && holds(file, marker.getValue())) {
            return workingDirectory.getPath();
          }
        } else if (folder.startsWith("file:") || new File(folder).isAbsolute()) {
          File file = Locations.localFile(folder, workingDirectory, host);
          if (new File(file, marker.getValue()).exists()) {
            return file.getPath();
          }
        }
      } catch (IOException | Failure notAnExport) {
        return "";
      }
    }
    return "";
  }

  private static boolean holds(File zip, String name) throws IOException {
    try (ZipFile archive = new ZipFile(zip)) {
      return archive.getEntry(name) != null;
    }
  }

  /** The URL of the local zip whose top folder this is; otherwise empty. */
  static String zipOf(String folder) {
    return folder.matches("zip:file:.*/[^/]+!/?")
        ? folder.substring("zip:".length(), folder.lastIndexOf('!'))
        : "";
  }
}
