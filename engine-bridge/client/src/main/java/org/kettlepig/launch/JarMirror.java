package org.kettlepig.launch;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The jars of a worker or of the command line, in a folder beside a {@link ClassArchive}. A JVM
 * leaves a class out of an archive if a URL has to escape any character of its jar's real path, as
 * under "Program Files". Such an installation's JVMs run from the mirror.
 */
final class JarMirror {
  private static final Pattern PLAIN = Pattern.compile("[\\w/\\\\:.~+,@!$&'()*-]*");

  private final Path folder;

  JarMirror(Path archive) {
    folder = Path.of(archive + ".lib");
  }

  boolean exists() {
    return Files.isDirectory(folder);
  }

  String classPath() {
    return folder + File.separator + "*";
  }

  /** Makes the mirror if it would help, and returns the jars that the archive is to have. */
  List<Path> makeIfNeeded(List<Path> jars) throws IOException {
    if (isPlain(jars.get(0)) || !isPlain(folder.resolve("..").normalize())) {
      return jars;
    }
    delete();
    Files.createDirectory(folder);
    for (Path jar : jars) {
      Path target = folder.resolve(jar.getFileName());
      try {
        Files.createLink(target, jar.toRealPath());
      } catch (IOException | UnsupportedOperationException otherDiskOrOwner) {
        Files.copy(jar, target);
      }
    }
    try (Stream<Path> mirrored = Files.list(folder)) {
      return mirrored.collect(toList());
    }
  }

  void delete() {
    File[] jars = folder.toFile().listFiles();
    Arrays.stream(jars == null ? new File[0] : jars).forEach(File::delete);
    folder.toFile().delete();
  }

  static boolean isPlain(Path path) throws IOException {
    return PLAIN.matcher(path.toRealPath().toString()).matches();
  }
}
