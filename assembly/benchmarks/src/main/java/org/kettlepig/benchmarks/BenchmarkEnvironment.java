package org.kettlepig.benchmarks;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.kettlepig.testing.ChildJvm;

/**
 * The built product, the benchmark's working folder, and commands that use them. The working
 * directory must be the project's root.
 */
public final class BenchmarkEnvironment {
  public static final Path ASSEMBLY = Path.of("assembly").toAbsolutePath();
  public static final Path UNPACKED = ASSEMBLY.resolve("target/unpacked");
  public static final Path FOLDER = ASSEMBLY.resolve("benchmarks/target/benchmark");

  private static final Path STATE = FOLDER.resolve("state");

  /**
   * Those that stock Pig lacks or has its own of. The one for ORC holds Apache's classes, which
   * stock Pig needs too.
   */
  private static final Pattern OURS_ALONE = Pattern.compile("kettle-pig-(?!orc)|pig-patched|avro-");

  private static final String JAVA_HOME = System.getProperty("java.home");

  private BenchmarkEnvironment() {}

  /** A command on this JVM's Java, which keeps the product's state out of the user's home. */
  public static ProcessBuilder command(List<String> words) {
    ProcessBuilder command = new ProcessBuilder(new ArrayList<>(words));
    command.environment().put("JAVA_HOME", JAVA_HOME);
    command.environment().put("KETTLE_PIG_STATE_DIR", STATE.toString());
    return command;
  }

  public static ProcessBuilder java(
      List<String> options, String classPath, String mainClass, String... arguments) {
    ProcessBuilder command =
        command(ChildJvm.withDefaultCompiler(classPath, mainClass, options).command());
    command.command().addAll(List.of(arguments));
    return command;
  }

  public static ProcessBuilder kettlePig(String... arguments) {
    ProcessBuilder command = command(List.of(UNPACKED + "/kettle-pig/bin/kettle-pig"));
    command.command().addAll(List.of(arguments));
    return command;
  }

  /**
   * Apache's Pig, with the Avro that it needs and Apache's Parquet loader. Its other libraries are
   * the zip's.
   */
  public static String stockClassPath() throws IOException {
    try (Stream<Path> own = Files.list(ASSEMBLY.resolve("benchmarks/target/stock"));
        Stream<Path> jars = Files.list(UNPACKED.resolve("kettle-pig/worker/lib"))) {
      return Stream.concat(
              own.sorted(),
              jars.filter(jar -> !OURS_ALONE.matcher(jar.getFileName().toString()).lookingAt())
                  .sorted())
          .map(Path::toString)
          .collect(joining(File.pathSeparator));
    }
  }

  /**
   * Waits for the background process that makes a class-data archive after an installation's first
   * run.
   */
  public static void awaitClassArchives() throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(3);
    for (Path file : tree(STATE)) {
      Path archive = Path.of(file.toString().replaceFirst("\\.jsa\\.list$", ".jsa"));
      while (!archive.equals(file) && !Files.exists(archive)) {
        if (System.nanoTime() > deadline) {
          throw new IOException(archive + " was not made");
        }
        Thread.sleep(100);
      }
    }
  }

  /** The folder and all below it, in order of their paths; nothing if it is missing. */
  public static List<Path> tree(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.walk(folder)) {
      return paths.sorted().collect(toList());
    }
  }

  /** Makes the folder, or removes what is in it. */
  public static Path emptyFolder(Path folder) throws IOException {
    for (Path path : tree(folder).stream().sorted(Comparator.reverseOrder()).collect(toList())) {
      Files.delete(path);
    }
    return Files.createDirectories(folder);
  }

  public static String machine() {
    long memory =
        ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
            .getTotalPhysicalMemorySize();
    return String.format(
        Locale.ROOT,
        "%d cores (%s), %.0f GB of memory, %s, Java %s",
        Runtime.getRuntime().availableProcessors(),
        System.getProperty("os.arch"),
        memory / (double) (1 << 30),
        System.getProperty("os.name"),
        System.getProperty("java.version"));
  }
}
