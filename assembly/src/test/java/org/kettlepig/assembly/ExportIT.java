package org.kettlepig.assembly;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;
import static org.kettlepig.assembly.JobFile.JOB_FOLDER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;
import org.kettlepig.host.Installation;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.Slow;
import org.kettlepig.testing.UdfJar;

/** An exported job runs in another folder, where only the archive can supply its files. */
@Category(Slow.class)
@RunWith(Parameterized.class)
public class ExportIT {
  private static final String RESULT = "(Gr\u00fc\u00df world,registered,extra,42)";

  @Rule public final RealHost host;

  public ExportIT(RealHost host) {
    this.host = host;
  }

  @Parameters(name = "{0}")
  public static List<RealHost> hosts() {
    return RealHost.all();
  }

  @Test
  public void anExportedJobRunsFromItsArchive() throws Exception {
    assertThat(host.runDriver("export", job(), host.home().resolve("export.zip")).exitsWith(0))
        .contains("export.zip!", RESULT, "result: true")
        .doesNotContain("not exported");
  }

  @Test
  public void aJobThatIsPassedAsAnExportRunsOnCarte() throws Exception {
    assumeTrue("Carte is Kettle's server", host instanceof InstalledKettle);
    int port = ((InstalledKettle) host).startCarte();

    assertThat(host.runDriver("send-to-carte", job(), port).exitsWith(0))
        .contains(RESULT, "result: true")
        .doesNotContain("not exported");

    String load = "a = LOAD '" + host.path("in.tsv") + "';";
    Path stores = host.save(JobFile.of(host.script("store.pig", load, "STORE a INTO 'out';")));
    assertThat(host.runDriver("send-to-carte", stores, port).exitsWith(0))
        .contains("store.pig:2:", "temporary folder", "result: false");
  }

  /** Its script and a macro are not in the archive's encoding. */
  private Path job() throws IOException {
    host.write("values/main.pig", "who=world");
    host.write("python/helper.py", "ANSWER = 42");
    host.write(
        "python/udfs.py",
        "from helper import ANSWER",
        "@outputSchema('n:int')",
        "def answer(): return ANSWER");
    host.write("macros/outer.pig", "IMPORT 'inner.pig';");
    Files.writeString(
        host.path("macros/inner.pig"),
        "DEFINE greet(r, who) RETURNS o { $o = FOREACH $r GENERATE 'Gr\u00fc\u00df $who' AS g; };",
        ISO_8859_1);
    jar("registered");
    jar("extra");
    Settings settings =
        host.script("main.pig")
            .with(Setting.SCRIPT_ENCODING, "ISO-8859-1")
            .with(Setting.EXTRA_JARS, List.of("jars/ex*.jar"))
            .with(Setting.PARAMETER_FILES, List.of("values/main.pig"))
            .with(
                Setting.PARAMETERS,
                List.of(
                    NamedValue.of("here", JOB_FOLDER),
                    NamedValue.of("input", host.write("in.tsv", "1").toString())));
    Files.writeString(
        host.path("main.pig"),
        """
        -- \u00fc
        REGISTER '$here/jars/registered.jar';
        REGISTER 'python/udfs.py' USING jython AS py;
        IMPORT 'macros/outer.pig';
        a = LOAD '$input';
        b = greet(a, '$who');
        c = FOREACH b GENERATE g, Is_registered(), Is_extra(), py.answer();
        DUMP c;
        """,
        ISO_8859_1);
    return host.save(JobFile.of(settings));
  }

  private void jar(String name) throws IOException {
    UdfJar.build(
        host.path("jars/" + name + ".jar"),
        Installation.at(Zips.KETTLE),
        "Is_" + name,
        "public class Is_" + name + " extends org.apache.pig.EvalFunc<String> {",
        "  public String exec(org.apache.pig.data.Tuple row) { return \"" + name + "\"; }",
        "}");
  }
}
