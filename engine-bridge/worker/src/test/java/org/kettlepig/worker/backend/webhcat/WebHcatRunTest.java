package org.kettlepig.worker.backend.webhcat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Level;
import org.kettlepig.settings.GateColumn;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.OutputGate;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.ChildJvm;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.RecordingHost;
import org.kettlepig.testing.Slow;
import org.kettlepig.testing.UdfJar;
import org.kettlepig.testing.webhcat.WebHcatServer;

/** Scripts that the stand-in runs with Apache's own Pig. */
@Category(Slow.class)
public class WebHcatRunTest extends WebHcatFixture {
  private static final String AWKWARD = "it's $name ${x} \\$y \\u0041 %default Zoë; }";

  @Before
  public void runStockPig() {
    Stream<String> libraries =
        Stream.of(ChildJvm.CLASS_PATH.split(File.pathSeparator))
            .filter(entry -> entry.matches(".*[/\\\\](?!kettle-pig|pig-patched)[^/\\\\]*\\.jar"));
    String stockPig = Path.of("target/test-jars/pig.jar").toAbsolutePath().toString();
    server.runPig(
        Stream.concat(Stream.of(stockPig), libraries).collect(joining(File.pathSeparator)));
  }

  @Test
  public void aScriptIsSentWithItsMacrosValuesAndFilesAndItsOutputIsCommitted() throws Exception {
    UdfJar.build(
        pig.path("my udfs.jar"),
        pig.newHost().installation(),
        "Shout",
        "public class Shout extends org.apache.pig.EvalFunc<String> {",
        "  public String exec(org.apache.pig.data.Tuple t) throws java.io.IOException {",
        "    return t.get(0).toString().toUpperCase(); } }");
    pig.write("lib/first.sh", "cut -f1,3,4");
    pig.write(
        "macros.pig",
        "DEFINE tagged(r) RETURNS t {",
        "  $t = FOREACH $r GENERATE Shout(name), n, '$note', {('$note')}; };");
    pig.write(onCluster("out/part-old"), "old");
    Settings settings =
        script(
                "REGISTER 'my udfs.jar'; IMPORT 'macros.pig';",
                "DEFINE first `sh first.sh` SHIP('lib/first.sh');",
                LOAD,
                "b = tagged(a); c = STREAM b THROUGH first;",
                "STORE c INTO 'out';",
                "DESCRIBE a;")
            .with(Setting.PARAMETERS, List.of(NamedValue.of("note", "${NOTE}")))
            .with(Setting.EXISTING_OUTPUT, "replace")
            .with(Setting.MIN_RECORDS, "3");
    RecordingHost host = pig.newHost();
    host.setVariable("NOTE", AWKWARD);

    PigFolder.Run run = pig.run(settings, host).succeeded();

    assertThat(pig.rows(onCluster("out")))
        .hasSize(3)
        .startsWith("ANN\t" + AWKWARD + "\t{(" + AWKWARD + ")}");
    assertThat(run.log())
        .contains(server.jobs().get(0).id(), "100%", "Read 3 records", "Stored 3 records")
        .contains("discarded 1 value");
    assertThat(run.printed()).containsExactly("a: {name: chararray,n: int}");
    assertThat(host.logAt(Level.DETAILED))
        .contains("Script Statistics")
        .doesNotContain(WebHcatServer.PASSWORD);
    assertThat(homeFiles()).containsExactlyInAnyOrder("in.tsv", "out");
  }

  @Test
  public void aLaterBatchSeesWhatAnEarlierOneCommittedAndItsFailureNamesItsLine() throws Exception {
    pig.write(onCluster("out/first/part-old"), "old");
    Settings settings =
        script(
            "rmf out;",
            LOAD,
            "STORE a INTO 'out/first';",
            "b = LOAD 'out/first'; STORE b INTO 'out/second';",
            "cat out/second;",
            "c = LOAD 'missing';",
            "STORE c INTO 'out/third';");

    PigFolder.Run run = pig.run(settings);

    assertThat(run.failed().headline()).contains("script.pig:6:", "does not exist", "missing");
    assertThat(run.printed()).containsExactly("ann\t1", "bob\t2", "cy\t");
    assertThat(server.home().resolve("out").toFile().list())
        .containsExactlyInAnyOrder("first", "second");
    assertThat(server.jobs()).hasSize(2);
  }

  @Test
  public void anErrorOfTheRemotePigPointsIntoTheMacroFile() throws Exception {
    pig.write("macros.pig", "DEFINE m(r) RETURNS t {", "", " $t = FOREACH $r GENERATE Nope(n); };");

    Diagnosis failure =
        pig.run(script("IMPORT 'macros.pig';", LOAD, "b = m(a);", "STORE b INTO 'out';")).failed();

    assertThat(failure.headline()).contains("macros.pig:3:", "Could not resolve Nope");
    assertThat(homeFiles()).containsExactly("in.tsv");
  }

  @Test
  public void aGateThatFailsKeepsTheOldOutput() throws Exception {
    pig.write(onCluster("out/part-old"), "old");
    Settings settings =
        script(LOAD, "b = FILTER a BY n > 0;", "STORE b INTO 'out';")
            .with(Setting.EXISTING_OUTPUT, "replace")
            .with(
                Setting.OUTPUT_GATES,
                List.of(OutputGate.on("b").with(GateColumn.MAX_PERCENT, "50")));

    assertThat(pig.run(settings).failed().cause()).contains("2 records", "66.67");
    assertThat(pig.rows(onCluster("out"))).containsExactly("old");
    assertThat(homeFiles()).containsExactlyInAnyOrder("in.tsv", "out");
  }

  @Test
  public void withoutWebHdfsTheScriptIsAnArgumentAndPigWritesDirectly() throws Exception {
    server.on("/webhdfs/", (call, unused) -> call.reply(404, "<html>Not found</html>"));
    RecordingHost host = pig.newHost();
    host.setVariable("NOTE", AWKWARD);
    Settings settings =
        script(LOAD, "b = FOREACH a GENERATE $0, '$note';", "STORE b INTO 'out';")
            .with(Setting.PARAMETERS, List.of(NamedValue.of("note", "${NOTE}")));

    assertThat(pig.run(settings, host).succeeded().log()).contains("There is no WebHDFS");
    assertThat(pig.rows(onCluster("out"))).startsWith("ann\t" + AWKWARD);
  }

  @Test
  public void theGateOnDiscardedValuesCoversAJobThatOnlyDumps() throws Exception {
    Settings settings =
        script(LOAD, "DUMP a;", "rmf in.tsv", "STORE a INTO 'out';")
            .with(Setting.MAX_DISCARDED, "0");

    assertThat(pig.run(settings).failed().cause()).contains("1 value", "Most discarded values");
    assertThat(homeFiles()).containsExactly("in.tsv");
  }
}
