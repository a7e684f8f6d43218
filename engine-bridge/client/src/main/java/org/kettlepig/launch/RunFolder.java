package org.kettlepig.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;

/** A worker's temporary folder, which only its user can enter. Whoever lives longer removes it. */
public final class RunFolder {
  private static final Messages MESSAGES = Messages.of(RunFolder.class);
  private static final String PREFIX = "kettle-pig-run-";

  private final Path path;

  private RunFolder(Path path) {
    this.path = path;
  }

  public static RunFolder create() {
    Path parent = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    try {
      return new RunFolder(Files.createTempDirectory(parent, PREFIX));
    } catch (IOException e) {
      throw new Failure(
          Diagnosis.of(MESSAGES.get("folder.unwritable", parent, e))
              .withFix(MESSAGES.get("folder.unwritable.fix")),
          e);
    }
  }

  /** In a worker: the folder that its host made for it. */
  public static RunFolder ofThisWorker() {
    return new RunFolder(Path.of(System.getProperty(JavaCommand.RUN_FOLDER)));
  }

  public Path path() {
    return path;
  }

  /** Holds a file for each thing outside this folder that must not outlive the run. */
  public Path journal() {
    return path.resolve("journal");
  }

  public boolean hasLeftovers() {
    String[] entries = journal().toFile().list();
    return entries != null && entries.length > 0;
  }

  /** Removes what it can, and follows no links. */
  public void delete() {
    delete(path.toFile());
  }

  private static void delete(File file) {
    File[] children =
        Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS) ? file.listFiles() : null;
    if (children != null) {
      for (File child : children) {
        delete(child);
      }
    }
    file.delete();
  }
}
