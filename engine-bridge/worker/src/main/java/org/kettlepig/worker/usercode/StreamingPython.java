package org.kettlepig.worker.usercode;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Properties;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.util.Shell;
import org.apache.pig.PigConfiguration;
import org.apache.pig.impl.PigContext;
import org.kettlepig.launch.RunFolder;

/** Sets up the UDFs that run in the machine's own Python. */
final class StreamingPython {
  private static final String ENVIRONMENT = "pig.streaming.environment";
  private static final String NO_CACHE = "PYTHONDONTWRITEBYTECODE";

  private StreamingPython() {}

  static String prepare(String path, PigContext context) throws IOException {
    Path folder = RunFolder.ofThisWorker().path();
    // Otherwise each function leaves three logs in the working directory, and Python its cache.
    System.setProperty("pig.udf.scripting.log.dir", folder.toString());
    Properties properties = context.getProperties();
    if (properties.putIfAbsent(NO_CACHE, "1") == null) {
      properties.merge(ENVIRONMENT, NO_CACHE, (names, name) -> names + "," + name);
    }
    if (context.getExecType().isLocal() && !Shell.WINDOWS && !isOnPath("python")) {
      // Pig's default is a command that current systems no longer have.
      properties.putIfAbsent(PigConfiguration.PIG_STREAMING_UDF_PYTHON_COMMAND, "python3");
    }
    File file = new File(path);
    if (!file.isFile() || file.getCanonicalPath().matches("[\\w./:\\\\-]+")) {
      return path;
    }
    // Pig writes the file's folder into a shell command without quotes.
    File copy = Files.createTempDirectory(folder, "python").toFile();
    FileUtils.copyDirectory(
        file.getAbsoluteFile().getParentFile(),
        copy,
        each -> each.getName().endsWith(".py") || new File(each, "__init__.py").isFile());
    return new File(copy, file.getName()).getPath();
  }

  private static boolean isOnPath(String command) {
    return Splitter.on(File.pathSeparator)
        .splitToList(Objects.toString(System.getenv("PATH"), ""))
        .stream()
        .anyMatch(folder -> new File(folder, command).canExecute());
  }
}
