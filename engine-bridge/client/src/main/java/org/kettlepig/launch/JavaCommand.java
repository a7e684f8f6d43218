package org.kettlepig.launch;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.kettlepig.host.Installation;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;

/** The command line and environment of a worker. */
final class JavaCommand {
  static final String RUN_FOLDER = "kettlepig.run.folder";

  private static final String MAIN_CLASS = "org.kettlepig.worker.Worker";
  private static final Pattern OPTION = Pattern.compile("(?:[^\\s\"]|\"[^\"]*\")+");

  private JavaCommand() {}

  static ProcessBuilder of(Settings settings, Installation installation, RunFolder folder) {
    List<String> command = new ArrayList<>();
    command.add(java(settings));
    command.add("-Xmx" + settings.get(Setting.WORKER_HEAP));
    // Performance data is a temporary file that a killed JVM leaves behind.
    command.add("-XX:-UsePerfData");
    command.add("-Dfile.encoding=UTF-8");
    command.add("-Djava.awt.headless=true");
    command.add("-Djava.io.tmpdir=" + folder.path());
    command.add("-D" + RUN_FOLDER + "=" + folder.path());
    command.addAll(options(settings.get(Setting.JVM_OPTIONS)));
    // Wildcards keep the command short enough for Windows.
    command.add("-cp");
    command.add(
        installation.classPath()
            + File.pathSeparator
            + installation.extraJars()
            + File.separator
            + "*");
    command.add(MAIN_CLASS);

    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.directory(new File(settings.get(Setting.WORKING_DIRECTORY)));
    useUtf8FileNames(builder.environment());
    return builder;
  }

  /** Splits at white space; double quotes keep it. */
  static List<String> options(String text) {
    List<String> options = new ArrayList<>();
    OPTION.matcher(text).results().forEach(word -> options.add(word.group().replace("\"", "")));
    return options;
  }

  private static String java(Settings settings) {
    String home = settings.get(Setting.JAVA_HOME);
    return Path.of(home.isEmpty() ? System.getProperty("java.home") : home, "bin", "java")
        .toString();
  }

  /** Java takes the encoding of file names from the locale, which under cron is ASCII. */
  private static void useUtf8FileNames(Map<String, String> environment) {
    if ("ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding"))) {
      environment.put("LC_ALL", "C.UTF-8");
    }
  }
}
