package org.kettlepig.launch;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The background process that makes a {@link ClassArchive}. */
public final class ClassArchiveProcess {
  private static final int KEPT_FILES = 8;

  private ClassArchiveProcess() {}

  static void start(String java, String classPath, Path archive) throws IOException {
    silent(
            java,
            "-Xmx32m",
            "-cp",
            classPath,
            ClassArchiveProcess.class.getName(),
            java,
            archive + "")
        .directory(archive.toFile().getParentFile())
        .start();
  }

  /** Makes an archive, given the Java and the archive's path. It appears only when whole. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path archive = Path.of(arguments[1]);
    Path draft = Path.of(archive + ".draft");
    Path wanted = Path.of(archive + ".wanted");
    // Only a worker that runs jobs itself reads rows.
    boolean local = archive.toFile().getName().startsWith("local-");
    List<String> loaded = new ArrayList<>(Files.readAllLines(ClassArchive.listOf(archive)));
    loaded.removeIf(ClassArchiveProcess::isLambdaOfExcludedClass);
    Files.writeString(wanted, String.join("\n", loaded) + "\n" + LikelyClasses.list(local));
    JarMirror mirror = new JarMirror(archive);
    String classPath = System.getProperty("java.class.path");
    List<Path> jars =
        mirror.makeIfNeeded(
            Stream.of(classPath.split(File.pathSeparator)).map(Path::of).collect(toList()));
    JarIndex index = new JarIndex(archive);
    // A worker for a cluster finds the jars to ship by their folders, which an index hides. If a
    // jar's path needs escaping, Java may not recognise its URL in the index.
    if (local
        && Runtime.version().feature() <= JarIndex.LAST_JAVA
        && JarMirror.isPlain(jars.get(0))) {
      index.make(jars);
    }
    Process dump =
        silent(
                arguments[0],
                "-Xshare:dump",
                "-XX:SharedClassListFile=" + wanted,
                "-XX:SharedArchiveFile=" + draft,
                "-cp",
                ClassArchive.classPathFor(archive, classPath))
            .start();
    if (dump.waitFor() == 0) {
      Files.move(draft, archive, ATOMIC_MOVE);
    } else {
      mirror.delete();
      index.delete();
    }
    Files.deleteIfExists(draft);
    Files.delete(wanted);
    prune(archive.toFile().getParentFile());
  }

  /** Java 17 archives no class of a signed jar, and crashes if the list has a lambda of one. */
  private static boolean isLambdaOfExcludedClass(String line) {
    String[] words = line.split(" ", 3);
    try {
      return words[0].equals("@lambda-proxy")
          && Class.forName(words[1].replace('/', '.'), false, ClassLoader.getSystemClassLoader())
                  .getSigners()
              != null;
    } catch (ClassNotFoundException | LinkageError fromUserJar) {
      return true;
    }
  }

  private static void prune(File folder) {
    File[] files = folder.listFiles((parent, name) -> name.endsWith(".jsa"));
    Arrays.stream(files == null ? new File[0] : files)
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .skip(KEPT_FILES)
        .filter(File::delete)
        .map(File::toPath)
        .forEach(
            old -> {
              ClassArchive.listOf(old).toFile().delete();
              new JarMirror(old).delete();
              new JarIndex(old).delete();
            });
  }

  private static ProcessBuilder silent(String... command) {
    return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
  }
}
