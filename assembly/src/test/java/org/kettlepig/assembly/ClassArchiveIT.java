package org.kettlepig.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;
import org.kettlepig.testing.Slow;

@Category(Slow.class)
public class ClassArchiveIT {
  @Rule public final TemporaryFolder folder = new TemporaryFolder(Zips.TARGET.toFile());

  @Test(timeout = 600_000)
  public void theClassesOfBothJvmsComeFromArchivesWhenTheInstallationsPathHasASpace()
      throws Exception {
    Path work = folder.getRoot().toPath();
    Path home = Zips.install(Zips.KETTLE, work.resolve("Program Files"));
    Files.writeString(work.resolve("in"), "a\n");
    Files.writeString(work.resolve("script.pig"), "rows = LOAD 'in'; DUMP rows;");

    run(home, "");
    File archives = work.resolve("state/class-archives").toFile();
    while (archives.list((parent, name) -> name.matches("(local|cli)-.*\\.jsa")).length < 2) {
      assertThat(archives.list()).noneMatch(name -> name.startsWith("hs_err"));
      Thread.sleep(200);
    }
    run(home, "-Xlog:class+load:file=loaded-%p");

    List<String> loaded = new ArrayList<>();
    for (File log : work.toFile().listFiles((parent, name) -> name.startsWith("loaded-"))) {
      loaded.addAll(Files.readAllLines(log.toPath()));
    }
    assertThat(loaded)
        .filteredOn(line -> line.matches(".* org.(apache.pig.PigServer|kettlepig.cli.Main) .*"))
        .hasSize(2)
        .allMatch(line -> line.endsWith("shared objects file"));
    File[] indexes = archives.listFiles((parent, name) -> name.endsWith(".index.jar"));
    assertThat(indexes).hasSize(Runtime.version().feature() <= 17 ? 1 : 0);
    for (File index : indexes) {
      assertEveryFileIsFoundThrough(index);
    }
  }

  private static void assertEveryFileIsFoundThrough(File index) throws IOException {
    File[] jars = new File(index.getPath().replace(".index.jar", ".lib")).listFiles();
    List<URL> urls = new ArrayList<>(List.of(index.toURI().toURL()));
    for (File jar : jars) {
      urls.add(jar.getCanonicalFile().toURI().toURL());
    }
    try (URLClassLoader loader = new URLClassLoader(urls.toArray(new URL[0]), null)) {
      for (File jar : jars) {
        try (ZipFile zip = new ZipFile(jar)) {
          assertThat(zip.stream().map(ZipEntry::getName))
              .filteredOn(name -> !name.endsWith("/") && !name.startsWith("META-INF/versions/"))
              .filteredOn(name -> loader.findResource(name) == null)
              .as(jar.getName())
              .isEmpty();
        }
      }
    }
  }

  /** The report has the worker load classes of signed jars, which cannot be archived. */
  private void run(Path home, String javaOptions) throws Exception {
    File log = new File(folder.getRoot(), "log");
    ProcessBuilder command =
        new ProcessBuilder(
                home.resolve("bin/kettle-pig").toString(),
                "-x",
                "local",
                "--write-report",
                "script.pig")
            .directory(folder.getRoot())
            .redirectErrorStream(true)
            .redirectOutput(log);
    command
        .environment()
        .put("KETTLE_PIG_STATE_DIR", new File(folder.getRoot(), "state").getPath());
    command.environment().put("JAVA_TOOL_OPTIONS", javaOptions);
    assertThat(command.start().waitFor()).as(Files.readString(log.toPath())).isZero();
  }
}
