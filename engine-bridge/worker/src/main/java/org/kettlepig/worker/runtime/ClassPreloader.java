package org.kettlepig.worker.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.kettlepig.launch.ClassArchive;

/**
 * Loads, but does not initialise, the classes that an earlier run needed. They come from the class
 * archive, so this can go on while the other threads wait for Java to open the jars.
 */
public final class ClassPreloader {
  private ClassPreloader() {}

  /** Does nothing in a JVM without an archive. */
  public static void start() {
    String list = System.getProperty(ClassArchive.LIST_PROPERTY);
    if (list != null) {
      Thread thread = new Thread(() -> loadAll(Path.of(list)), "class preloader");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void loadAll(Path list) {
    String lines;
    try {
      lines = Files.readString(list, ISO_8859_1).replace('/', '.');
    } catch (IOException listWasDeleted) {
      return;
    }
    for (String line : lines.split("\n", -1)) {
      if (line.startsWith("org.") || line.startsWith("com.")) {
        int end = line.indexOf(' ');
        load(end < 0 ? line.strip() : line.substring(0, end));
      }
    }
  }

  private static void load(String name) {
    try {
      Class.forName(name, false, ClassPreloader.class.getClassLoader());
    } catch (ClassNotFoundException | LinkageError fromUserJar) {
      // The earlier run had it from a jar that it registered.
    }
  }
}
