package org.kettlepig.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.kettlepig.cli.Jobs.entry;
import static org.kettlepig.cli.Jobs.job;
import static org.kettlepig.cli.Jobs.jobParameter;
import static org.kettlepig.cli.Jobs.parameters;
import static org.kettlepig.cli.Jobs.row;
import static org.kettlepig.cli.Jobs.script;
import static org.kettlepig.cli.Jobs.secret;
import static org.kettlepig.cli.Jobs.tag;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.kettlepig.cli.jobs.Passwords;
import org.kettlepig.cli.jobs.SavedEntry;
import org.kettlepig.cli.jobs.SavedJob;
import org.kettlepig.command.RepeatCommand;
import org.kettlepig.host.NamedCluster;
import org.kettlepig.request.Request;
import org.kettlepig.request.Requests;
import org.kettlepig.request.ValuePart;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Secrets;
import org.kettlepig.settings.Setting;
import org.kettlepig.testing.FormatOne;
import org.kettlepig.testing.PigFolder;
import picocli.CommandLine;

public class SavedEntryTest {
  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  @Test
  public void anEntryGetsItsJobsVariablesAndItsSecretsAsKettleSavedThem() throws IOException {
    pig.write("home/.kettle/kettle.properties", "ROOT=/data", "DAY=never", "LOOP=${LOOP}");
    Path job =
        pig.write(
            "my 100% jobs/a.kjb",
            job(
                jobParameter("DAY", "monday") + jobParameter("IN", "${ROOT}/${DAY}"),
                entry("Other", script("other.pig")),
                entry(
                    "Sum",
                    script("sum.pig"),
                    parameters(
                        row("in", "${IN}"),
                        row("limit", "1"),
                        secret("a", "Encrypted 2be98dcfb09d59790eb36e952cc9baad4"),
                        secret("b", "Encrypted -2be98afc86aa7f2e4cb79ce2ce879f3ed")))));

    Request.Run request = request(job, "--entry", "sum", "-p", "DAY=friday", "-p", "limit=2");

    assertThat(request.input().script().name())
        .isEqualTo(pig.path("my 100% jobs/sum.pig").toString());
    assertThat(request.settings().get(Setting.PARAMETERS))
        .containsExactly(
            NamedValue.of("in", "/data/friday"),
            NamedValue.of("limit", "2"),
            NamedValue.of("a", "s3cret O'Brien", true),
            NamedValue.of("b", "été", true));
    assertThat(Call.of("run", job.toString()).exited(2).err)
        .contains("--entry: \"Other\", \"Sum\"");
    assertThat(Call.of("run", job.toString(), "--entry", "START").exited(2).err)
        .contains("no Pig entry named");
  }

  @Test
  public void jobsAndWorkflowsOfFormatOneAreReadWhole() throws IOException {
    for (String name : List.of(FormatOne.JOB, FormatOne.WORKFLOW)) {
      SavedJob job = SavedJob.read(FormatOne.copy(name, pig.getRoot().toPath()).toFile());

      assertThat(job.entries(Map.of()))
          .extracting(SavedEntry::settings)
          .containsExactly(FormatOne.SETTINGS);
    }
  }

  @Test
  public void anEncryptedVariableIsDecryptedInSecretsOnly() throws IOException {
    String encrypted = "Encrypted 2be98dcfb09d59790eb36e952cc9baad4";
    pig.write("home/.kettle/kettle.properties", "DB_PW=" + encrypted);
    String rows =
        parameters(secret("a", "${DB_PW}"), secret("b", "'${DB_PW}'"), row("c", "${DB_PW}"));
    String properties = tag("pig_properties", secret("d", "bob:${DB_PW}"));
    Path job = pig.write("a.kjb", job("", entry("Sum", script("sum.pig"), rows, properties)));

    Request.Run request = request(job);

    assertThat(request.settings().get(Setting.PARAMETERS))
        .extracting(NamedValue::value)
        .containsExactly("s3cret O'Brien", "s3cret O'Brien", encrypted);
    assertThat(request.settings().get(Setting.PROPERTIES))
        .containsExactly(NamedValue.of("d", "bob:s3cret O'Brien", true));
    assertThat(request.secrets().mask("s3cret O'Brien")).isEqualTo(Secrets.MASK);
    assertThatThrownBy(() -> request(job, "--variable", "DB_PW=AES abc"))
        .hasMessageContaining("only Kettle or Hop has");
  }

  @Test
  public void anEncryptedTextThatWasTypedIntoASecretIsDecrypted() throws IOException {
    String typed = "Encrypted 2be98dcfb09d59790eb36e952cc9baad4";
    String rows = parameters(secret("a", new Passwords(Map.of()).encode(typed)), row("b", typed));
    Path job = pig.write("a.kjb", job("", entry("Sum", script("sum.pig"), rows)));

    assertThat(request(job).settings().get(Setting.PARAMETERS))
        .extracting(NamedValue::value)
        .containsExactly("s3cret O'Brien", typed);
  }

  @Test
  public void anEmptyVariableInsideAnotherIsRefusedInAPath() throws IOException {
    pig.write("clear.pig", "rmf $out");
    String defaults = jobParameter("DAY", "monday") + jobParameter("out", "sales/${DAY}");
    for (String source :
        List.of(parameters(row("out", "${out}")), tag("parameters_from_variables", "Y"))) {
      String job =
          pig.write("a.kjb", job(defaults, entry("Clear", script("clear.pig"), source))).toString();

      assertThat(Call.of("check", job, "-p", "DAY=").exited(1).out).contains("variable is empty");
    }
  }

  @Test
  public void aNamedClusterIsReadFromSpoonsMetastoreAndItsVariablesAreFilledIn()
      throws IOException {
    String siteFile =
        child(
            "0",
            tag(
                "children",
                child("siteFileName", tag("value", "core-site.xml"))
                    + child("siteFileContents", tag("value", "inside"))));
    pig.write(
        "metastore/pentaho/NamedCluster/Prod one.xml",
        tag(
            "element",
            tag(
                    "children",
                    child("hdfsHost", tag("value", "${HOST}"))
                        + child("oozieUrl", tag("value", "${UNDEFINED}"))
                        + child("siteFiles", tag("children", siteFile)))
                + tag("name", "Prod one")));
    pig.write("metastore/pentaho/NamedCluster/Configs/Prod one/yarn-site.xml", "beside");
    Path job =
        pig.write(
            "a.kjb", job("", entry("Sum", script("sum.pig"), tag("cluster_name", "prod ONE"))));

    String metastore = "PENTAHO_METASTORE_FOLDER=" + pig.getRoot();

    assertThatThrownBy(() -> request(job, "-x", "tez", "--variable", metastore))
        .hasMessageContainingAll("Named cluster", "${HOST}");
    Request.Run request =
        request(job, "-x", "tez", "--variable", metastore, "--variable", "HOST=localhost");

    assertThat(request.cluster().namedCluster())
        .isEqualTo(
            NamedCluster.of(
                "Prod one",
                Map.of("hdfsHost", "localhost"),
                Map.of(
                    "core-site.xml",
                    "inside",
                    "yarn-site.xml",
                    "beside" + System.lineSeparator())));
  }

  @Test
  public void theCommandInAReportRepeatsTheRun() throws IOException {
    Path job =
        pig.write(
            "it's/a.kjb",
            job(
                "",
                entry(
                    "Sum",
                    script("sum.pig"),
                    parameters(
                        row("a", "$[27]x$[27] $[24]{y} `z`\n\\"),
                        row("b", ""),
                        row("q", "'a\\t\\'$[5C]'"),
                        secret("c", "plain")),
                    tag("pig_properties", row("home", "$[24]{user.name}")),
                    tag("extra_jars", tag("item", "a b.jar")),
                    tag("continue_on_failure", "Y"),
                    tag("min_records", "3"))));
    Request.Run first = request(job, "-x", "tez", "--hdfs", "localhost:1");

    String words = RepeatCommand.of(first).replaceFirst("kettle-pig", "printf '%s\\\\0'");
    byte[] printed = new ProcessBuilder("sh", "-c", words).start().getInputStream().readAllBytes();
    Request.Run second =
        requestFor(Map.of("c", "plain"), List.of(new String(printed, UTF_8).split("\0")));

    assertThat(second.input().valueParts().values()).anyMatch(ValuePart::areQuoted);
    first
        .input()
        .valueParts()
        .forEach(
            (name, parts) ->
                assertThat(ValuePart.areQuoted(second.input().valueParts().get(name)))
                    .isEqualTo(ValuePart.areQuoted(parts)));
    assertThat(second.input().script()).isEqualTo(first.input().script());
    assertThat(second.settings().with(Setting.SCRIPT_FILE, ""))
        .isEqualTo(first.settings().with(Setting.SCRIPT_FILE, ""));
  }

  private static String child(String id, String content) {
    return tag("child", tag("id", id) + content);
  }

  private Request.Run request(Path job, String... options) {
    List<String> arguments = new ArrayList<>(List.of("run", job.toString()));
    arguments.addAll(List.of(options));
    return requestFor(Map.of("KETTLE_HOME", pig.path("home").toString()), arguments);
  }

  private static Request.Run requestFor(Map<String, String> environment, List<String> arguments) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    RunCommand command =
        new RunCommand(Call.shell(new Terminal(null, nowhere, nowhere, false), environment));
    CommandLine parser = Main.parser(Map.of("run", command));
    Invocation invocation =
        command.invocation(
            parser
                .parseArgs(
                    ArgumentNormalizer.normalise(ArgumentNormalizer.withCommand(arguments), parser))
                .subcommand());
    return Requests.of(invocation.settings(), invocation.host()).run();
  }
}
