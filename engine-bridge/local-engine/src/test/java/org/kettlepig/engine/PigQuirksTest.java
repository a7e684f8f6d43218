package org.kettlepig.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.pig.PigWarning;
import org.junit.Rule;
import org.junit.Test;
import org.kettlepig.engine.stats.FastPigStats;

/** Each script shows a quirk of Pig's that the engine reproduces on purpose. */
public class PigQuirksTest {
  @Rule public final ScriptRule scripts = new ScriptRule();

  private ScriptRule.RunOutput sameAsStock(String script, String... rows) throws IOException {
    return sameAsStock(List.of(), script, rows);
  }

  private ScriptRule.RunOutput sameAsStock(List<String> properties, String script, String... rows)
      throws IOException {
    String[] settings = properties.toArray(new String[0]);
    scripts.write("a", rows.length, i -> rows[i].replace(' ', '\t'));
    ScriptRule.RunOutput fast = scripts.run(ScriptRule.FAST, script, settings);
    ScriptRule.RunOutput stock = scripts.run(ScriptRule.STOCK, script, settings);
    assertThat(fast.stats).isInstanceOf(FastPigStats.class);
    assertThat(fast.files).isNotEmpty().isEqualTo(stock.files);
    for (PigWarning kind : PigWarning.values()) {
      assertThat(fast.warnings(kind)).as(kind.name()).isEqualTo(stock.warnings(kind));
    }
    return fast;
  }

  @Test
  public void groupsFollowTheKeysBytesAndOnlyACombinerJoinsNans() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            "a = LOAD '$IN/a' AS (d:double);"
                + "y = FOREACH (GROUP a BY d) GENERATE group, COUNT_STAR(a); STORE y INTO '$OUT/y';"
                + "b = LOAD '$IN/a' AS (d:double);"
                + "z = FOREACH (GROUP b BY d) GENERATE group, SIZE(b); STORE z INTO '$OUT/z';",
            "-1",
            "NaN",
            "x",
            "2",
            "NaN",
            "2");

    assertThat(output.lines("y/part-r-00000")).contains("NaN\t2");
    assertThat(output.lines("z/part-r-00000"))
        .containsExactly("2.0\t2", "NaN\t1", "NaN\t1", "-1.0\t1", "\t1");
  }

  @Test
  public void groupingsOfDifferentTypesInOneJobOrderTheirKeysAsTuples() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            "a = LOAD '$IN/a' AS (n:int, s:chararray);"
                + "y = FOREACH (GROUP a BY n) GENERATE group, MAX(a.s); STORE y INTO '$OUT/y';"
                + "z = FOREACH (GROUP a BY s) GENERATE group, SUM(a.n); STORE z INTO '$OUT/z';",
            "5 b",
            "100000 aa",
            "1");

    assertThat(output.lines("y/part-r-00000")).containsExactly("100000\taa", "1\t", "5\tb");
  }

  @Test
  public void aShortRowIsPaddedToItsKeyAndNullKeysMatchNoOtherInput() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            "a = LOAD '$IN/a'; b = LOAD '$IN/a'; z = COGROUP a BY $1, b BY $1;"
                + "STORE z INTO '$OUT/z';",
            "x 1",
            "y");

    assertThat(output.lines("z/part-r-00000"))
        .containsExactly("1\t{(x,1)}\t{(x,1)}", "\t{(y,)}\t{}", "\t{}\t{(y,)}");
  }

  @Test
  public void nullKeysDoMatchWhenTheShuffleSortsANestedBag() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            "a = LOAD '$IN/a' AS (n:int, s); b = LOAD '$IN/a' AS (n:int, s);"
                + "g = COGROUP a BY n, b BY n;"
                + "z = FOREACH g { o = ORDER b BY s; GENERATE COUNT_STAR(a), o.s; };"
                + "STORE z INTO '$OUT/z';",
            " y",
            " x");

    assertThat(output.lines("z/part-r-00000")).containsExactly("2\t{(x),(y)}");
  }

  @Test
  public void anAggregateMayBeFinishedInTheJobAfterALimit() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            "a = LOAD '$IN/a' AS (k:int, n:int); g = GROUP a BY k; l = LIMIT g 1;"
                + "z = FOREACH l GENERATE group, MIN(a.n); STORE z INTO '$OUT/z';",
            "1 5",
            "1 3");

    assertThat(output.lines("z/part-r-00000")).containsExactly("1\t3");
  }

  @Test
  public void anOrderCountsAMissingKeyAgainInItsSample() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            "a = LOAD '$IN/a'; z = ORDER a BY $1; STORE z INTO '$OUT/z';", "x 2", "y", "z 1");

    assertThat(output.warnings(PigWarning.ACCESSING_NON_EXISTENT_FIELD)).isEqualTo(2);
  }

  @Test
  public void aSkewedJoinAdvisesMoreReducers() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            List.of("pig.skewedjoin.reduce.maxtuple=1"),
            "a = LOAD '$IN/a' AS (n:int); b = LOAD '$IN/a' AS (n:int);"
                + "z = JOIN a BY n, b BY n USING 'skewed'; STORE z INTO '$OUT/z';",
            "1",
            "1",
            "1");

    assertThat(output.warnings(PigWarning.REDUCER_COUNT_LOW)).isEqualTo(1);
  }

  @Test
  public void aReplicatedKeyWarnsInEachTask() throws IOException {
    scripts.write("big1", 1, i -> "1");
    scripts.write("big2", 2, i -> "2");
    ScriptRule.RunOutput output =
        sameAsStock(
            List.of("pig.splitCombination=false"),
            "big = LOAD '$IN/big*' AS (n:int); a = LOAD '$IN/a';"
                + "z = JOIN big BY n, a BY (int)$0 USING 'replicated'; STORE z INTO '$OUT/z';",
            "1",
            "x");

    assertThat(output.warnings(PigWarning.FIELD_DISCARDED_TYPE_CONVERSION_FAILED)).isEqualTo(2);
  }

  @Test
  public void onlyAKeyKeepsItsTimeZonesSummerTimeThroughAShuffle() throws IOException {
    String load = " = LOAD '$IN/a' AS (s:chararray);";
    String dates =
        " GENERATE ToDate(s, 'yyyy-MM-dd', 'Europe/Paris') AS k, ToDate(s, 'yyyy-MM-dd', 'Europe/Paris');";
    String later = " GENERATE AddDuration($0, 'P6M'), AddDuration($1, 'P6M');";
    ScriptRule.RunOutput output =
        sameAsStock(
            ("a" + load + "b = FOREACH a" + dates + "c" + load + "d = FOREACH c" + dates)
                + ("j = JOIN b BY k, d BY k; z = FOREACH j" + later + "STORE z INTO '$OUT/z';")
                + ("e" + load + "f = FOREACH e" + dates)
                + ("g = GROUP f BY k; o = FOREACH g GENERATE FLATTEN(f); y = FOREACH o"
                    + later
                    + "STORE y INTO '$OUT/y';"),
            "2020-01-01");

    assertThat(output.lines("z/part-r-00000"))
        .containsExactly("2020-07-01T00:00:00.000+02:00\t2020-07-01T00:00:00.000+01:00");
  }

  /** Not reproduced: Pig takes the tuple for a key of several columns. */
  @Test
  public void aReplicatedJoinKeepsATupleKeyThatPigCutsToItsFirstField() throws IOException {
    scripts.write("a", 1, i -> "(1,x)");
    String script =
        "a = LOAD '$IN/a' AS (t:(n:int, s:chararray)); b = LOAD '$IN/a' AS (t:(n:int, s:chararray));"
            + "z = JOIN a BY t, b BY t USING 'replicated'; STORE z INTO '$OUT/z';";

    assertThat(scripts.run(ScriptRule.FAST, script).sortedRows("z"))
        .containsExactly("(1,x)\t(1,x)");
    assertThat(scripts.run(ScriptRule.STOCK, script).sortedRows("z")).containsExactly("1\t1");
  }

  /** Not reproduced: Pig loses track of its secondary key and puts it in the rows. */
  @Test
  public void aCogroupsSortedBagIsFlattenedCorrectlyWherePigCorruptsIt() throws IOException {
    scripts.write("a", 2, i -> "1\t" + "ba".charAt(i));
    String script =
        "a = LOAD '$IN/a' AS (k:int, s:chararray); b = LOAD '$IN/a' AS (k:int, s:chararray);"
            + "g = COGROUP a BY k, b BY k;"
            + "z = FOREACH g { o = ORDER b BY s; GENERATE group, FLATTEN(o); };"
            + "STORE z INTO '$OUT/z';";

    assertThat(scripts.run(ScriptRule.FAST, script).lines("z/part-r-00000"))
        .containsExactly("1\t1\ta", "1\t1\tb");
    assertThat(scripts.run(ScriptRule.STOCK, script).lines("z/part-r-00000"))
        .containsExactly("(1,)\t(1,a)\ta", "(1,)\t(1,b)\tb");
  }

  @Test
  public void nothingBeyondALimitIsCastAndPigRunsWhatIsNotCompiled() throws IOException {
    ScriptRule.RunOutput output =
        sameAsStock(
            "a = LOAD '$IN/a' AS (n:int, m:map[]); b = FILTER a BY m == m AND n > 0;"
                + "c = FOREACH b GENERATE n, (m == m ? 1 : 0); z = LIMIT c 1; STORE z INTO '$OUT/z';",
            "x [k#v]",
            "1 [k#v]",
            "y [k#v]");

    assertThat(output.warnings(PigWarning.FIELD_DISCARDED_TYPE_CONVERSION_FAILED)).isEqualTo(1);
  }
}
