package org.kettlepig.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.kettlepig.host.StateFolder;

/**
 * A class-data archive, from which a JVM starts Pig sooner. It is valid only for one Java and one
 * set of jars, so it is made here, from the classes that a first run loads.
 */
public final class ClassArchive {
  /** A system property of a JVM that has an archive: the list of what a first run loaded. */
  public static final String LIST_PROPERTY = "kettlepig.class.list";

  private static final Duration RETRY_AFTER = Duration.ofHours(1);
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

  /** The class path that fits the archive. */
  String classPath() {
    return Files.exists(archive) ? classPathFor(archive, classPath) : classPath;
  }

  /** The installation's class path as the archive has it: with its mirror and index, if any. */
  static String classPathFor(Path archive, String installed) {
    JarMirror mirror = new JarMirror(archive);
    return new JarIndex(archive).before(mirror.exists() ? mirror.classPath() : installed);
  }

  /** The JVM options that use the archive or, while there is none, note what it should hold. */
  List<String> options(RunFolder folder) {
    if (Files.exists(archive)) {
      // An archive that the JVM rejects costs only time, and is not worth a line in the log.
      return List.of(
          "-XX:SharedArchiveFile=" + archive,
          "-Xshare:auto",
          "-Xlog:cds*=off",
          "-D" + LIST_PROPERTY + "=" + listOf(archive));
    }
    forgetAbandoned(archive);
    return Files.exists(listOf(archive))
        ? List.of()
        : List.of("-XX:DumpLoadedClassList=" + folder.path().resolve(CLASS_LIST));
  }

  /**
   * Called after a successful run. A separate process makes the archive, since that takes a few
   * seconds and neither the job nor the host's exit should wait. The class list is kept, so that a
   * Java that cannot make archives is not tried again on every run.
   */
  void makeFrom(RunFolder folder) {
    makeFrom(folder.path().resolve(CLASS_LIST));
  }

  /**
   * Starts making an archive for the current JVM, at the path that its launcher script gave.
   *
   * @param loaded where the JVM notes its classes while there is no archive
   * @param typical whether it has just done what later ones will mostly do
   */
  public static void makeForThisJvm(Path archive, Path loaded, boolean typical) {
    forgetAbandoned(archive);
    if (Files.exists(loaded)) {
      String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
      if (typical) {
        new ClassArchive(java, System.getProperty("java.class.path"), archive).makeFrom(loaded);
      }
      loaded.toFile().delete();
    }
  }

  private void makeFrom(Path loaded) {
    try {
      String classes = Files.readString(loaded);
      // The JVM is still writing, and its last line may be unfinished.
      Files.writeString(
          Files.createFile(listOf(archive)), classes.substring(0, classes.lastIndexOf('\n') + 1));
      ClassArchiveProcess.start(java, classPath, archive);
    } catch (IOException madeAlready) {
      // No list was asked for, or another run got here first.
    }
  }

  /**
   * Allows a new attempt if the process that made the archive was killed, as by a scheduler that
   * ends a job's whole process group.
   */
  static void forgetAbandoned(Path archive) {
    File list = listOf(archive).toFile();
    if (!Files.exists(archive)
        && System.currentTimeMillis() - list.lastModified() > RETRY_AFTER.toMillis()) {
      list.delete();
    }
  }

  static Path listOf(Path archive) {
    return Path.of(archive + ".list");
  }
}
