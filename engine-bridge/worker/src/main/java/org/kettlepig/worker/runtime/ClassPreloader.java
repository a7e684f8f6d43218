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
public final class ClassPreloader implements Runnable {
  private final Path list;

  private ClassPreloader(Path list) {
    this.list = list;
  }

  /** Does nothing in a JVM without an archive. */
  public static void start() {
    String list = System.getProperty(ClassArchive.LIST_PROPERTY);
    if (list != null) {
      // Not a lambda, whose class would have to wait for the jars if the archive lacks it.
      Thread thread = new Thread(new ClassPreloader(Path.of(list)), "class preloader");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /** Starts at the end of the list, because the other threads start at its beginning. */
  @Override
  public void run() {
    String[] lines;
    try {
      lines = Files.readString(list, ISO_8859_1).replace('/', '.').split("\n", -1);
    } catch (IOException listWasDeleted) {
      return;
    }
    for (int i = lines.length - 1; i >= 0; i--) {
      String line = lines[i];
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
