package org.kettlepig.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.rules.TemporaryFolder;
import org.kettlepig.testing.Slow;

/** The launch script of the unpacked zip. */
public class CommandLineIT {
  @Rule public final TemporaryFolder folder = new TemporaryFolder(Zips.TARGET.toFile());

  @Test
  public void worksThroughLinksFromAPathWithSpacesUnderCronsLocale() throws Exception {
    Path root = folder.getRoot().toPath();
    Zips.install(Zips.KETTLE, root.resolve("my tools"));
    Files.createSymbolicLink(root.resolve("first"), Path.of("my tools/kettle-pig/bin/kettle-pig"));
    Files.createSymbolicLink(folder.newFolder("bin").toPath().resolve("pig"), Path.of("../first"));
    Files.writeString(
        root.resolve("a.pig"), "a = LOAD '$city.txt'; b = FILTER a BY $0 == '$city'; DUMP b;");

    String log =
        shell(
                "printf 'Zürich\\nBern\\n' > Zürich.txt",
                "exec bin/pig -x local -param city=Zürich a.pig > rows")
            .exitsWith(0);

    assertThat(root.resolve("rows")).content(UTF_8).isEqualTo("(Zürich)\n");
    assertThat(log).contains("100%");
  }

  @Test
  @Category(Slow.class)
  public void aSignalStopsTheRunAndItsReportSaysSo() throws Exception {
    HostProcess command =
        shell(
            "exec '"
                + Zips.KETTLE
                + "/bin/kettle-pig' run --report-file run.html -e 'sh touch begun\nsh sleep 600'");
    command.await(() -> new File(folder.getRoot(), "begun").exists());

    command.process().destroy();

    assertThat(command.exitsWith(143)).contains("Stopped");
    assertThat(new File(folder.getRoot(), "run.html")).content(UTF_8).contains("Stopped");
  }

  @Test
  @Category(Slow.class)
  public void whatEitherJvmPrintsIsNotAmongTheRows() throws Exception {
    shell(
            "export JAVA_TOOL_OPTIONS='-Xlog:gc -XX:+PrintCommandLineFlags'",
            "exec '" + Zips.KETTLE + "/bin/kettle-pig' run -x local -e 'sh echo data' > rows")
        .exitsWith(0);

    assertThat(new File(folder.getRoot(), "rows")).hasContent("data");
  }

  @Test
  @Category(Slow.class)
  public void aTimeOutEndsARunWhoseStandardOutputNobodyReads() throws Exception {
    String log =
        shell(
                "seq 100000 > in; mkfifo unread",
                "exec '"
                    + Zips.KETTLE
                    + "/bin/kettle-pig' run -x local --timeout-seconds 8"
                    + " -e \"a = LOAD 'in'; DUMP a;\nsh sleep 12\nSTORE a INTO 'out';\" 1<> unread")
            .exitsWith(1);

    assertThat(log).contains("reached its time-out");
    assertThat(new File(folder.getRoot(), "out")).doesNotExist();
  }

  @Test
  @Category(Slow.class)
  public void everySamplePassesTheCheck() throws Exception {
    Path samples = Path.of("../samples").toAbsolutePath().normalize();

    assertThat(
            shell(
                    "exec '"
                        + Zips.KETTLE
                        + "/bin/kettle-pig' check --strict '"
                        + samples
                        + "'/*/*.kjb")
                .exitsWith(0))
        .contains("Errors 0");
  }

  @Test
  public void aWorkerThatWasStartedInVainIsNeitherUsedNorLeftBehind() throws Exception {
    File temporary = folder.newFolder("temporary");
    folder.newFolder("other");
    String command = "'" + Zips.KETTLE + "/bin/kettle-pig' run -x local ";

    shell(
            "set -e; export JAVA_TOOL_OPTIONS=-Djava.io.tmpdir=temporary",
            command + "-help",
            command + "--working-directory other -e 'sh touch made'")
        .exitsWith(0);

    assertThat(new File(folder.getRoot(), "other/made")).exists();
    assertThat(temporary).isEmptyDirectory();
  }

  @Test
  public void anOldJavaIsNamedWithWhatToDo() throws Exception {
    String log =
        shell(
                "mkdir -p old/bin",
                "printf '%s\\n' '#!/bin/sh' \"echo 'openjdk version \\\"1.8.0_472\\\"' >&2\" > old/bin/java",
                "chmod +x old/bin/java",
                "JAVA_HOME=old exec '" + Zips.KETTLE + "/bin/kettle-pig' run -e pwd")
            .exitsWith(2);

    assertThat(log).contains("old/bin/java is Java 1.8.0_472", "Set JAVA_HOME");
  }

  @Test
  public void theSamplesTestsPass() throws Exception {
    Path samples = Path.of("../samples").toAbsolutePath().normalize();

    assertThat(
            shell(
                    "exec '"
                        + Zips.KETTLE
                        + "/bin/kettle-pig' test '"
                        + samples
                        + "' --junit-xml a.xml")
                .exitsWith(0))
        .contains("days: totals-by-region", "Tests 2, passed 2");
    assertThat(new File(folder.getRoot(), "a.xml")).content(UTF_8).contains("tests=\"2\"");
  }

  /** From a file, so that the commands do not pass through this JVM's own locale. */
  private HostProcess shell(String... commands) throws IOException {
    Path script = Files.write(folder.newFile().toPath(), List.of(commands));
    File log = folder.newFile();
    ProcessBuilder builder = new ProcessBuilder("sh", script.toString());
    builder.directory(folder.getRoot()).redirectErrorStream(true).redirectOutput(log);
    builder.environment().keySet().removeIf(name -> name.startsWith("LC_"));
    builder.environment().put("LANG", "C");
    return new HostProcess(builder.start(), log.toPath());
  }
}
