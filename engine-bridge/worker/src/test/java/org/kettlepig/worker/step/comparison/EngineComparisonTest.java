package org.kettlepig.worker.step.comparison;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.AfterClass;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.kettlepig.events.Compared;
import org.kettlepig.run.Inspector;
import org.kettlepig.testing.PigFolder;

/** The engines do agree, so here the two sides are two scripts, or one script on two inputs. */
public class EngineComparisonTest {
  private static final String LOAD = "a = LOAD 'in' AS (key:chararray, x:double);";

  @ClassRule public static final PigFolder PIG = PigFolder.onThisClassPath();
  private static Inspector inspector;

  @BeforeClass
  public static void start() {
    inspector = new Inspector(PIG.newHost().installation());
  }

  @AfterClass
  public static void stop() {
    inspector.close();
  }

  private static List<Compared> side(String script, String rows, Path folder, String other)
      throws IOException {
    PIG.write("in", rows.replace(' ', '\t').split(","));
    return Trials.run(inspector, PIG.script(LOAD, script), PIG.newHost(), folder, other);
  }

  private static String differences(
      String script, String rows, String otherScript, String otherRows) throws IOException {
    Path first = PIG.newFolder().toPath();
    side(script, rows, first, null);
    List<Compared> all = side(otherScript, otherRows, PIG.newFolder().toPath(), first.toString());
    assertThat(all).isNotEmpty().allMatch(Compared::wasCompared);
    return all.stream().flatMap(output -> output.differences().stream()).collect(joining("\n"));
  }

  private static String onRows(String script, String rows, String otherRows) throws IOException {
    return differences(script, rows, script, otherRows);
  }

  private static String ofScripts(String script, String otherScript) throws IOException {
    return differences(script, "a 1,b 2", otherScript, "a 1,b 2");
  }

  @Test
  public void onlySumsMayDifferAndOnlyInTheirLastDigits() throws IOException {
    String sum = "b = FOREACH (GROUP a BY key) GENERATE group, SUM(a.x); DUMP b;";

    assertThat(onRows(sum, "a 0.1,a 0.2", "a 0.3")).isEmpty();
    assertThat(onRows(sum, "a 0.3", "a 0.300001")).contains("+ ('a', 0.3)", "- ('a', 0.300001)");
    String loadedAgain =
        sum.replace("DUMP b;", "STORE b INTO 'o'; exec; c = LOAD 'o' AS (k, x:double); DUMP c;");
    assertThat(onRows(loadedAgain, "a 0.1,a 0.2", "a 0.3")).isEmpty();
    assertThat(onRows(sum, "a Infinity", "a 1")).contains("Infinity");
    assertThat(onRows("DUMP a;", "a 0.30000000000000004", "a 0.3")).isNotEmpty();
  }

  @Test
  public void bagsAndEqualKeysMayBeInAnyOrderButKeysMayNot() throws IOException {
    String sorted = "b = ORDER a BY key; c = FOREACH b GENERATE x, key; STORE c INTO 'o';";

    assertThat(onRows("b = GROUP a ALL; STORE b INTO 'o';", "a 1,b 2", "b 2,a 1")).isEmpty();
    assertThat(onRows(sorted, "a 1,a 2", "a 2,a 1")).isEmpty();
    assertThat(ofScripts(sorted, sorted.replace("BY key", "BY key DESC")))
        .contains("order differs from row 1");
    assertThat(
            ofScripts(
                "b = FOREACH (GROUP a BY key) GENERATE group; DUMP b;",
                "b = FOREACH (ORDER a BY key DESC) GENERATE key; DUMP b;"))
        .contains("order differs from row 1");
  }

  @Test
  public void aLimitMayKeepOtherRowsOnlyOfTheKeyAtWhichItCuts() throws IOException {
    String top = "b = LIMIT (ORDER a BY key) 2; DUMP b;";

    assertThat(onRows(top, "a 1,b 1,b 2", "a 1,b 2,b 1")).isEmpty();
    assertThat(onRows(top, "a 1,b 1,b 2", "a 9,b 2,b 1")).contains("- ('a', 9.0)");
    assertThat(onRows(top, "a 1,b 1", "a 1,c 1")).contains("- ('c', 1.0)");
    assertThat(onRows(top, "a 1,b 1", "a 1")).contains("+ ('b', 1.0)");
    assertThat(onRows(top, "a 1,a 2", "a 1,b 1")).contains("- ('b', 1.0)");
    assertThat(onRows(top, "a 1", "a 2")).isNotEmpty();
  }

  @Test
  public void repeatsTypesTextFilesAndWarningsAreComparedToo() throws IOException {
    String store = "b = DISTINCT a; STORE b INTO 'o';";

    assertThat(onRows("DUMP a;", "a 1,a 1,b 1", "a 1,b 1,b 1")).contains("(1 of 3 rows)");
    assertThat(ofScripts("b = FOREACH a GENERATE 1; DUMP b;", "b = FOREACH a GENERATE 1L; DUMP b;"))
        .contains("- (1L)", "+ (1)");
    assertThat(ofScripts(store, store.replace("'o'", "'o' USING PigStorage(',')")))
        .contains("- ('a,1.0')");
    assertThat(ofScripts(store, store.replace("DISTINCT a", "DISTINCT a PARALLEL 2")))
        .contains("- part-r-00000 part-r-00001");
    assertThat(onRows("DUMP a;", "a x,b y", "a x,b "))
        .contains("FIELD_DISCARDED_TYPE_CONVERSION_FAILED: 1 on Pig's engine, 2 on");
  }
}
