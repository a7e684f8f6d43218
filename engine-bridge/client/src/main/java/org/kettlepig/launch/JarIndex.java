package org.kettlepig.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * A jar beside a {@link ClassArchive} whose {@code INDEX.LIST} tells Java the packages of the other
 * jars. Without it, Java opens every jar at the first name that it does not find.
 *
 * <p>Through an index, Java finds no folders, and only the first copy of a file. A ServiceLoader
 * needs every copy, so this jar also holds each list of providers, joined from all the jars.
 */
final class JarIndex {
  /** Later releases ignore an index. */
  static final int LAST_JAVA = 17;

  private static final String INDEX = "META-INF/INDEX.LIST";
  private static final String SERVICES = "META-INF/services/";

  private final Path index;

  JarIndex(Path archive) {
    index = Path.of(archive + ".index.jar");
  }

  /** The class path with the index first, if there is one. */
  String before(String classPath) {
    return Files.exists(index) ? index + File.pathSeparator + classPath : classPath;
  }

  void make(List<Path> jars) throws IOException {
    Map<String, String> files = new TreeMap<>(Map.of(INDEX, "JarIndex-Version: 1.0\n"));
    for (Path path : jars) {
      try (JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
        // Java would merge a jar's own index into this one without a lock.
        if (jar.getEntry(INDEX) == null) {
          add(jar, path, files);
        }
      }
    }
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(index))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue().getBytes(UTF_8));
      }
    }
  }

  private static void add(JarFile jar, Path path, Map<String, String> files) throws IOException {
    Set<String> keys = new TreeSet<>();
    for (JarEntry file : jar.versionedStream().filter(e -> !e.isDirectory()).collect(toList())) {
      if (file.getName().startsWith(SERVICES)) {
        String providers = new String(jar.getInputStream(file).readAllBytes(), UTF_8);
        files.merge(file.getName(), providers + "\n", String::concat);
      } else {
        keys.add(keyOf(file));
      }
    }
    String section = "\n" + path.toRealPath().toFile().toURI() + "\n" + String.join("\n", keys);
    files.merge(INDEX, section + "\n", String::concat);
  }

  /**
   * The file's folder, or its name if most jars have that folder. Java also refuses a folder that
   * only the later versions of a multi-release jar have.
   */
  private static String keyOf(JarEntry file) {
    String name = file.getName();
    String folder = name.substring(0, Math.max(0, name.lastIndexOf('/')));
    boolean common = folder.isEmpty() || folder.equals("META-INF");
    return common || !name.equals(file.getRealName()) ? name : folder;
  }

  void delete() {
    index.toFile().delete();
  }
}
