package org.kettlepig.launch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.kettlepig.host.StateFolder;

/**
 * A class-data archive, from which a JVM starts Pig in about half the time. It is valid only for
 * one Java and one set of jars, so it is made here, from the classes that a first run loads.
 */
public final class ClassArchive {
  private static final int KEPT_FILES = 8;
  private static final String CLASS_LIST = "classes.list";

  private final String java;
  private final String classPath;
  private final Path archive;

  private ClassArchive(String java, String classPath, Path archive) {
    this.java = java;
    this.classPath = classPath;
    this.archive = archive;
  }

  /**
   * Empty unless the class path is one folder of jars and the state folder can be written.
   *
   * @param kind tells apart uses that load different classes
   */
  static Optional<ClassArchive> of(String java, String classPath, String kind) {
    File[] jars = new File(classPath.substring(0, classPath.length() - 1)).listFiles();
    if (!classPath.endsWith("*") || jars == null) {
      return Optional.empty();
    }
    List<Object> identity = new ArrayList<>(List.of(java, classPath));
    identity.add(new File(new File(java).getParent(), "../lib/modules").lastModified());
    for (File jar : jars) {
      identity.addAll(List.of(jar.getName(), jar.length(), jar.lastModified()));
    }
    try {
      String name = kind + "-" + Integer.toHexString(identity.hashCode()) + ".jsa";
      Path archive = StateFolder.subfolder("class-archives").resolve(name);
      return Optional.of(new ClassArchive(java, classPath, archive));
    } catch (IOException readOnlyHome) {
      return Optional.empty();
    }
  }

  /** The JVM options that use the archive or, while there is none, note what it should hold. */
  List<String> options(RunFolder folder) {
    if (Files.exists(archive)) {
      // An archive that the JVM rejects costs only time, and is not worth a line in the log.
      return List.of("-XX:SharedArchiveFile=" + archive, "-Xshare:auto", "-Xlog:cds*=off");
    }
    return Files.exists(listOf(archive))
        ? List.of()
        : List.of("-XX:DumpLoadedClassList=" + folder.path().resolve(CLASS_LIST));
  }

  /**
   * After a successful run: has the archive made by a process of its own, which takes a few seconds
   * that neither the job nor the host's exit should wait for. The list stays, so that a Java that
   * cannot make archives is asked only once.
   */
  void makeFrom(RunFolder folder) {
    try {
      String classes = Files.readString(folder.path().resolve(CLASS_LIST));
      // The JVM is still writing, and its last line may be unfinished.
      Files.writeString(
          Files.createFile(listOf(archive)), classes.substring(0, classes.lastIndexOf('\n') + 1));
      silent(java, "-Xmx32m", "-cp", classPath, ClassArchive.class.getName(), java, archive + "")
          .directory(archive.toFile().getParentFile())
          .start();
    } catch (IOException madeAlready) {
      // No list was asked for, or another run got here first.
    }
  }

  /** Makes an archive, given the Java and the archive's path. It appears only when whole. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path archive = Path.of(arguments[1]);
    Path draft = Path.of(archive + ".draft");
    Process dump =
        silent(
                arguments[0],
                "-Xshare:dump",
                "-XX:SharedClassListFile=" + listOf(archive),
                "-XX:SharedArchiveFile=" + draft,
                "-cp",
                System.getProperty("java.class.path"))
            .start();
    if (dump.waitFor() == 0) {
      Files.move(draft, archive, ATOMIC_MOVE);
    }
    Files.deleteIfExists(draft);
    prune(archive.toFile().getParentFile());
  }

  private static void prune(File folder) {
    File[] files = folder.listFiles((parent, name) -> name.endsWith(".jsa"));
    Arrays.stream(files == null ? new File[0] : files)
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .skip(KEPT_FILES)
        .filter(File::delete)
        .forEach(old -> listOf(old.toPath()).toFile().delete());
  }

  private static Path listOf(Path archive) {
    return Path.of(archive + ".list");
  }

  private static ProcessBuilder silent(String... command) {
    return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
  }
}
