package org.kettlepig.clustertests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.clustertests.udf.Gate;
import org.kettlepig.host.Installation;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testcluster.TestCluster.Kind;
import org.kettlepig.testing.RecordingHost;
import org.kettlepig.testing.Slow;

@Category(Slow.class)
public class UserCodeOnClusterIT {
  @Rule public final ClusterRule cluster = new ClusterRule(Kind.PLAIN);

  @Test
  public void interpretersFormatsAndTheExtraFolderReachTheTasks() throws IOException {
    Files.move(cluster.udfJar(), cluster.pig.newFolder("extra").toPath().resolve("udfs.jar"));
    cluster.openGate();
    cluster.pig.write("lib/factor.py", "FACTOR = 10");
    cluster.pig.write(
        "lib/jy.py",
        "import factor",
        "@outputSchema('n:int')",
        "def f(n): return n * factor.FACTOR");
    cluster.pig.write(
        "lib/gr.groovy",
        "import org.apache.pig.builtin.OutputSchema",
        "class Functions { @OutputSchema('n:int') static f(n) { n + 1 } }");
    cluster.pig.write(
        "lib/js.js", "f.outputSchema = 'k:chararray';", "function f(k) { return k + '!'; }");
    cluster.write("out/part-old", "old");
    Settings settings =
        cluster.addressed(
            "REGISTER 'lib/jy.py' USING jython AS jy;",
            "REGISTER 'lib/gr.groovy' USING groovy AS gr;",
            "REGISTER 'lib/js.js' USING javascript AS js;",
            "DEFINE Gate " + Gate.class.getName() + "('" + cluster.pig.getRoot() + "');",
            "sales = LOAD '~/sales' AS (region:chararray, n:int);",
            "rows = FOREACH sales GENERATE js.f(Gate(region)) AS k, gr.f(jy.f(n)) AS n;",
            "STORE rows INTO '~/avro' USING AvroStorage();",
            "STORE rows INTO '~/orc' USING OrcStorage();",
            "exec;",
            "a = LOAD '~/avro' USING AvroStorage();",
            "o = LOAD '~/orc' USING OrcStorage();",
            "few = FILTER o BY n > 30;",
            "both = UNION a, few;",
            "STORE both INTO '~/out' USING org.apache.pig.piggybank.storage.CSVExcelStorage();");
    Installation installation =
        Installation.of(Installation.at(ClusterRule.ZIP).classPath(), cluster.pig.path("extra"));

    cluster
        .pig
        .run(settings.with(Setting.EXISTING_OUTPUT, "replace"), new RecordingHost(installation))
        .succeeded();

    assertThat(cluster.rows("out"))
        .containsExactlyInAnyOrder("north!,11", "south!,21", "north!,31", "north!,31");
    assertThat(cluster.entries()).containsOnly("sales", "avro", "orc", "out");
  }
}
