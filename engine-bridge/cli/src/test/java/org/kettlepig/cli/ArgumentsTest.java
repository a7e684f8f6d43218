package org.kettlepig.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.kettlepig.command.RepeatCommand;
import org.kettlepig.events.Level;
import org.kettlepig.request.Requests;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Secrets;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

public class ArgumentsTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void pigsFlagsMeanWhatTheyMeanToPigInEverySpelling() throws IOException {
    Path file =
        Files.writeString(folder.newFile().toPath(), "\uFEFFboth=file\r\nhome=/u/${user.name}\r\n");
    Invocation invocation =
        parse(
            Map.of(),
            "-Da=1=2",
            "-D",
            "both=option",
            "--propertyFile",
            file.toString(),
            "-exectype",
            "TEZ",
            "-param",
            "city=New York",
            "--param",
            "empty=",
            "-p",
            "at=@file",
            "-m",
            "one",
            "-param_file",
            "two",
            "-no_multiquery",
            "-useHCatalog",
            "-N",
            "-t",
            "All",
            "-optimizer_off",
            "MergeFilter",
            "--continue-on-failure",
            "-F",
            "-l",
            folder.getRoot().getPath(),
            "-d",
            "warn",
            "-b",
            "--jvm-options",
            "-Dx=y");
    Settings settings = resolved(invocation);

    assertThat(settings.get(Setting.PROPERTIES))
        .extracting(NamedValue::toString)
        .containsExactlyInAnyOrder(
            "a=1=2",
            "both=file",
            "home=/u/${user.name}",
            "opt.multiquery=false",
            "opt.fetch=false",
            "pig.optimizer.rules.disabled=all,MergeFilter");
    assertThat(settings.get(Setting.PARAMETERS))
        .extracting(NamedValue::toString)
        .containsExactly("city=New York", "empty=", "at=@file");
    assertThat(invocation.settings().get(Setting.PARAMETER_FILES)).containsExactly("one", "two");
    assertThat(settings.get(Setting.ENGINE)).isEqualTo("tez");
    assertThat(settings.get(Setting.CONTINUE_ON_FAILURE)).isFalse();
    assertThat(settings.get(Setting.LOG_FILE))
        .startsWith(folder.getRoot() + File.separator + "pig_");
    assertThat(settings.get(Setting.JVM_OPTIONS)).isEqualTo("-Dx=y");
    assertThat(invocation.host().logLevel()).isEqualTo(Level.WARNING);
  }

  @Test
  public void withoutAModeAScriptRunsOnAClusterOnlyIfOneIsNamed() {
    assertThat(parse(Map.of()).settings().get(Setting.LOCAL)).isTrue();
    assertThat(parse(Map.of("HADOOP_CONF_DIR", "conf")).settings().get(Setting.LOCAL)).isFalse();
    assertThat(parse(Map.of(), "-Dfs.defaultFS=hdfs://localhost").settings().get(Setting.LOCAL))
        .isFalse();
    Settings settings =
        parse(Map.of(), "--hdfs", "hdfs://[::1]:8020", "--job-tracker=localhost:8032").settings();
    assertThat(settings)
        .isEqualTo(
            Settings.DEFAULTS
                .with(Setting.SCRIPT_TEXT, "ls;")
                .with(Setting.HDFS_HOST, "[::1]")
                .with(Setting.HDFS_PORT, "8020")
                .with(Setting.JOB_TRACKER_HOST, "localhost")
                .with(Setting.JOB_TRACKER_PORT, "8032"));
  }

  @Test
  public void aWebHcatUrlNamesAClusterAndItsPasswordComesFromTheEnvironment() {
    Map<String, String> environment =
        Map.of("WEBHCAT_PASSWORD", " p${x} ", "HADOOP_CONF_DIR", "conf");

    Settings settings = resolved(parse(environment, "--webhcat-url", "https://127.0.0.1:1"));

    assertThat(settings.usesWebHcat()).isTrue();
    assertThat(settings.get(Setting.HADOOP_CONF_DIR)).isEmpty();
    assertThat(settings.get(Setting.WEBHCAT_PASSWORD)).isEqualTo(" p${x} ");
    assertThat(Secrets.of(settings).mask("a p${x} b")).isEqualTo("a" + Secrets.MASK + "b");
    assertThatThrownBy(() -> parse(Map.of(), "--webhcat-password", "p"))
        .hasMessageContaining("--webhcat-password");
  }

  @Test
  public void aPropertyThatIsNamedLikeAKeyIsSecretWhereverItIsGiven() throws IOException {
    Path file = Files.writeString(folder.newFile().toPath(), "fs.s3a.secret.key=hunter2\n");

    Settings settings = resolved(parse(Map.of(), "-Ddb.password=hunter3", "-P", file.toString()));

    assertThat(settings.get(Setting.PROPERTIES))
        .containsExactly(
            NamedValue.of("db.password", "hunter3", true),
            NamedValue.of("fs.s3a.secret.key", "hunter2", true));
  }

  @Test
  public void secretsArriveExactlyFromTheEnvironmentAndFromFiles() throws IOException {
    Path file = Files.writeString(folder.newFile().toPath(), "`%%x%%`\n");
    Settings settings =
        resolved(
            parse(
                Map.of("token", "'${a}$[41]'", "fs_key", "k"),
                "--secret",
                "token",
                "--secret-file",
                "pass=" + file,
                "--secret-property",
                "fs.key"));

    assertThat(settings.get(Setting.PARAMETERS))
        .containsExactly(
            NamedValue.of("token", "'${a}$[41]'", true), NamedValue.of("pass", "`%%x%%`", true));
    assertThat(settings.get(Setting.PROPERTIES))
        .containsExactly(NamedValue.of("fs.key", "k", true));
    assertThat(Call.of("run", "--secret", "pass=hunter2", "a.pig").exited(2).err)
        .doesNotContain("hunter2");
  }

  @Test
  public void wrongArgumentsAreNamed() {
    assertThat(Call.of("run", "-chek", "a.pig").exited(2).err)
        .contains("-chek", "kettle-pig run --help");
    assertThat(Call.of("-x", "spark", "a.pig").exited(2).err).contains("\"spark\" is not a mode");
    assertThat(Call.of("run", "-p", "city", "a.pig").exited(2).err).contains("NAME=VALUE");
    assertThat(Call.of("run", "-f", "a.pig", "b.pig").exited(2).err).contains("one script");
    assertThat(Call.of("run").exited(2).err).contains("no script");
    assertThat(Call.of().exited(2).err).contains("Commands:");
  }

  @Test
  public void helpDescribesEveryOptionAndVersionNamesPigs() {
    CommandSpec run =
        Main.parser(Map.of("run", new RunCommand(null)))
            .getSubcommands()
            .get("run")
            .getCommandSpec();
    assertThat(run.options())
        .allSatisfy(
            option -> assertThat(option.description()).as(option.longestName()).isNotEmpty());
    assertThat(Call.of("run", "--help").exited(0).out)
        .contains("-param_file", "--existing-output", "Examples:")
        .containsSubsequence("The script:", "-file", "The cluster:", "--hdfs");
    assertThat(Call.of("-version").exited(0).out).containsPattern("Apache Pig version \\d");
  }

  @Test
  public void theLimitsOfOneOutputMakeOneGate() {
    Invocation invocation =
        parse(
            Map.of(),
            "--output-max-percent",
            "day=1/bad=0.5",
            "--output-min-records=good=7",
            "--output-max-records",
            "day=1/bad=9");

    assertThat(resolved(invocation).get(Setting.OUTPUT_GATES))
        .extracting(gate -> String.join("|", gate.cells()))
        .containsExactly("good|7|||", "day=1/bad||9|0.5|");
    assertThat(RepeatCommand.of(Requests.of(invocation.settings(), invocation.host()).run()))
        .contains("--output-min-records good=7", "--output-max-percent day=1/bad=0.5");
    Call.of("run", "--output-max-records", "9", "-e", "ls;").exited(2);
  }

  private static Settings resolved(Invocation invocation) {
    Settings typed = invocation.settings().with(Setting.PARAMETER_FILES, List.of());
    return Requests.of(typed, invocation.host()).settings();
  }

  private static Invocation parse(Map<String, String> environment, String... options) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    ProcessEnvironment shell = Call.shell(new Terminal(null, nowhere, nowhere, false), environment);
    CommandLine parser = Main.parser(Map.of("run", new RunCommand(shell)));
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.add(0, "run");
    ParseResult given =
        parser
            .parseArgs(
                ArgumentNormalizer.normalise(ArgumentNormalizer.withCommand(arguments), parser))
            .subcommand();
    return Invocation.of(given, "test", Settings.DEFAULTS.with(Setting.SCRIPT_TEXT, "ls;"), shell);
  }
}
