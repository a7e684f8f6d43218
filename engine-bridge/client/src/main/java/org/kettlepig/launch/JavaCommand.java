package org.kettlepig.launch;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.kettlepig.host.Installation;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;

/** The command line and environment of a worker. */
final class JavaCommand {
  static final String RUN_FOLDER = "kettlepig.run.folder";

  private static final String MAIN_CLASS = "org.kettlepig.worker.Worker";
  private static final Pattern OPTION = Pattern.compile("(?:[^\\s\"]|\"[^\"]*\")+");
  private static final Pattern COLLECTOR = Pattern.compile("-XX:\\+Use\\w+GC\\b");

  private static final Pattern HEAP_SIZES =
      Pattern.compile("-Xm[nsx]|-XX:\\w*(HeapSize|NewSize|NewRatio)=");
  private static final long YOUNG_BYTES_PER_CORE = 40 << 20;

  /**
   * In a run of a few seconds the JIT takes much of a core. These keep it off start-up code, and
   * let it optimise a loop over a batch after few calls. Profiling is slow, so code waits for it
   * while the JIT is busy.
   */
  private static final List<String> SHORT_RUNS =
      List.of(
          "-XX:Tier3InvocationThreshold=1000",
          "-XX:Tier4InvocationThreshold=40000",
          "-XX:Tier4MinInvocationThreshold=40",
          "-XX:Tier4CompileThreshold=120000",
          "-XX:Tier4BackEdgeThreshold=300000",
          "-XX:Tier3DelayOn=0",
          "-XX:Tier3DelayOff=0",
          "-XX:CompileCommand=quiet");

  /**
   * The system properties that a Pig inside the host's JVM would see, and without which it could
   * give other rows: the folder of .pigrc, the time zone and the locale.
   */
  private static final List<String> INHERITED_PROPERTIES =
      List.of(
          "user.home", "user.timezone", "pig.datetime.default.tz", "user.language", "user.country");

  private static final Path HUGE_PAGES = Path.of("/sys/kernel/mm/transparent_hugepage/enabled");

  private final boolean local;
  private final Settings settings;
  private final Installation installation;
  private final String java;
  private final Optional<ClassArchive> archive;

  /** A JVM that only inspects scripts loads other classes than one that runs them. */
  JavaCommand(Settings settings, boolean runs, Installation installation) {
    this.settings = settings;
    this.installation = installation;
    String home = settings.get(Setting.JAVA_HOME);
    java = new File(home.isEmpty() ? System.getProperty("java.home") : home, "bin/java").getPath();
    local = runs && settings.get(Setting.LOCAL);
    String kind = local ? "local" : runs ? "cluster" : "inspect";
    archive = ClassArchive.of(java, installation.classPath(), kind);
  }

  /** Equal for requests that one JVM can serve. */
  static List<Object> identityOf(Settings settings, Installation installation) {
    String[] extraJars = installation.extraJars().toFile().list();
    return List.of(
        installation,
        extraJars == null ? List.of() : List.of(extraJars),
        settings.get(Setting.JAVA_HOME),
        settings.get(Setting.WORKER_HEAP),
        settings.get(Setting.JVM_OPTIONS),
        settings.get(Setting.WORKING_DIRECTORY),
        keyOf(settings.get(Setting.WORKING_DIRECTORY)));
  }

  /** A process stays in a folder that has been removed, even when another takes its name. */
  private static Optional<Object> keyOf(String directory) {
    try {
      return Optional.ofNullable(
          Files.readAttributes(Path.of(directory), BasicFileAttributes.class).fileKey());
    } catch (IOException | InvalidPathException e) {
      return Optional.empty();
    }
  }

  Optional<ClassArchive> archive() {
    return archive;
  }

  ProcessBuilder in(RunFolder folder) {
    List<String> command = new ArrayList<>();
    command.add(java);
    command.add("-Xmx" + settings.get(Setting.WORKER_HEAP));
    // Java recurses for each repetition of a group in a regular expression.
    command.add("-Xss16m");
    if (!isGiven(COLLECTOR)) {
      // Nobody waits on a pause here, and this collector has the best throughput.
      command.add("-XX:+UseParallelGC");
      if (!isGiven(HEAP_SIZES)) {
        // By default, short-lived rows would soon occupy a third of the heap.
        long young = Runtime.getRuntime().availableProcessors() * YOUNG_BYTES_PER_CORE;
        command.add("-Xmn" + (Math.min(young, MemoryBudget.heapBytes(settings) / 3) >> 10) + "k");
      }
    }
    command.addAll(SHORT_RUNS);
    command.add("-XX:CompileCommandFile=" + installation.jitCommands());
    if (offersHugePages()) {
      command.add("-XX:+UseTransparentHugePages");
    }
    // When Hadoop's threads die of it instead, Pig waits for them for ever.
    command.add("-XX:+ExitOnOutOfMemoryError");
    // A killed or crashed JVM would leave these files behind.
    command.add("-XX:-UsePerfData");
    command.add("-XX:-CreateCoredumpOnCrash");
    command.add("-XX:ErrorFile=" + folder.path().resolve("crash.log"));
    // Hive's classes, which OrcStorage uses, reach into URI.
    command.add("--add-opens=java.base/java.net=ALL-UNNAMED");
    // The worker adds users' jars to its class path.
    command.add("--add-opens=java.base/jdk.internal.loader=ALL-UNNAMED");
    command.add("-Dfile.encoding=UTF-8");
    command.add("-Djava.awt.headless=true");
    for (String name : INHERITED_PROPERTIES) {
      String value = System.getProperty(name, "");
      if (!value.isEmpty()) {
        command.add("-D" + name + "=" + value);
      }
    }
    command.add("-Djava.io.tmpdir=" + folder.path());
    command.add("-D" + RUN_FOLDER + "=" + folder.path());
    command.add("-D" + WorkerProcess.STARTS_LOCAL + "=" + local);
    archive.ifPresent(classes -> command.addAll(classes.options(folder)));
    command.addAll(JavaVersion.optionsFor(settings.get(Setting.JAVA_HOME)));
    command.addAll(options(settings.get(Setting.JVM_OPTIONS)));
    // Wildcards keep the command short enough for Windows.
    command.add("-cp");
    String classPath = archive.map(ClassArchive::classPath).orElse(installation.classPath());
    command.add(classPath + File.pathSeparator + new File(installation.extraJars() + "/*"));
    command.add(MAIN_CLASS);

    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.directory(new File(settings.get(Setting.WORKING_DIRECTORY)));
    builder.environment().put(ChildProcesses.MARK, folder.name());
    useUtf8FileNames(builder.environment());
    return builder;
  }

  /** Splits at white space; double quotes keep it. */
  static List<String> options(String text) {
    List<String> options = new ArrayList<>();
    OPTION.matcher(text).results().forEach(word -> options.add(word.group().replace("\"", "")));
    return options;
  }

  /** Whether this is a Linux that gives them to those who ask. Elsewhere, asking is an error. */
  private static boolean offersHugePages() {
    try {
      return Files.readString(HUGE_PAGES).contains("[madvise]");
    } catch (IOException notLinux) {
      return false;
    }
  }

  /** Whether the user gives such an option. A JVM that is given two collectors refuses to start. */
  private boolean isGiven(Pattern option) {
    String options =
        String.join(
            " ",
            settings.get(Setting.JVM_OPTIONS),
            System.getenv("JAVA_TOOL_OPTIONS"),
            System.getenv("JDK_JAVA_OPTIONS"),
            System.getenv("_JAVA_OPTIONS"));
    return option.matcher(options).find();
  }

  /** Java takes the encoding of file names from the locale, which under cron is ASCII. */
  private static void useUtf8FileNames(Map<String, String> environment) {
    if ("ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"))) {
      environment.put("LC_ALL", "C.UTF-8");
    }
  }
}
