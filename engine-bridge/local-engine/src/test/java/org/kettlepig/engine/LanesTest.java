package org.kettlepig.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Aggregation over many tasks, whose subtasks share a few hash tables. */
public class LanesTest {
  private static final String LOAD =
      "a = LOAD '$IN/in-*' AS (k:int, n:long, d:double, t:chararray);";
  private static final String[] MANY_TASKS = {"pig.noSplitCombination=true", "pig.fast.threads=3"};

  @Rule public final ScriptRule scripts = new ScriptRule();

  @Before
  public void writeFiles() throws IOException {
    for (int file = 1; file <= 11; file++) {
      int step = file;
      scripts.write(
          "in-" + file,
          300 * file,
          i -> i * step % 50 + "\t" + i + "\t" + 1.0 / (i + step) + "\tt" + (i + step) % 7);
    }
  }

  private List<String> rows(String engine, String script) throws IOException {
    return scripts
        .run(engine, LOAD + script + "STORE z INTO '$OUT/z';", MANY_TASKS)
        .sortedRows("z");
  }

  @Test
  public void theRowsAreThoseOfStockPig() throws IOException {
    for (String script :
        List.of(
            "z = FOREACH (GROUP a BY k) GENERATE group, COUNT(a), SUM(a.n), MAX(a.t), MIN(a.d);",
            "z = DISTINCT (FOREACH a GENERATE k, t);",
            "z = FOREACH (GROUP a BY k) { u = DISTINCT a.t; GENERATE group, COUNT(u); };")) {
      assertThat(rows(ScriptRule.FAST, script))
          .hasSizeGreaterThanOrEqualTo(50)
          .isEqualTo(rows(ScriptRule.STOCK, script));
    }
  }

  @Test
  public void sumsOfDoublesHaveTheSameDigitsInEveryRun() throws IOException {
    String script = "z = FOREACH (GROUP a BY k) GENERATE group, SUM(a.d);";
    List<String> first = rows(ScriptRule.FAST, script);

    assertThat(first).hasSize(50);
    for (int run = 0; run < 5; run++) {
      assertThat(rows(ScriptRule.FAST, script)).isEqualTo(first);
    }
  }

  @Test
  public void nanIsGroupedAsInStockPig() throws IOException {
    String script = "z = FOREACH (GROUP a BY (k < 9 ? SQRT(-d) : 1.0)) GENERATE group, COUNT(a);";

    assertThat(rows(ScriptRule.FAST, script)).isEqualTo(rows(ScriptRule.STOCK, script));
  }
}
