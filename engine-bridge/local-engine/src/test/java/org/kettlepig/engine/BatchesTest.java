package org.kettlepig.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.pig.EvalFunc;
import org.apache.pig.PigWarning;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.kettlepig.engine.memory.ResourceBudget;
import org.kettlepig.engine.stats.FastPigStats;

/** Compares each operator for batches with stock Pig, on text with many unusual values. */
public class BatchesTest {
  private static final String LOAD =
      "a = LOAD '$IN/a' AS (id:long, k:int, d:double, s:chararray, f:float, b:boolean, t:chararray);";

  private static final String[] NUMBERS =
      "|0|-0|1|-7|12345678|123456789|2147483648|-9223372036854775808|1.5|-0.0|.5|5.|1e3|NaN|x|1 |1.2.3|16777217"
          .split("\\|", -1);

  /** The question mark becomes a byte that is not UTF-8. */
  private static final String[] TEXTS =
      "|a|Az@[`{| pad\u0001|one, two (one)|Zürich|\uFFFD|\uD83D\uDE00|ß|bad?|a text of more than sixteen bytes"
          .split("\\|", -1);

  @Rule public final ScriptRule scripts = new ScriptRule();

  @Before
  public void writeInput() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder();
    for (int id = 0; id < 3_000; id++) {
      List<Object> fields =
          List.of(
              id,
              random.nextInt(4) == 0 ? pick(NUMBERS, random) : random.nextInt(40),
              random.nextInt(4) == 0 ? pick(NUMBERS, random) : random.nextInt(400) / 4.0,
              pick(TEXTS, random),
              pick(NUMBERS, random),
              pick(new String[] {"true", "false", "TRUE", "falsy", ""}, random),
              pick(TEXTS, random) + random.nextInt(30));
      int width = id > 2_000 && id % 50 == 0 ? random.nextInt(7) : 7;
      text.append(
          fields.stream().limit(width).map(String::valueOf).collect(Collectors.joining("\t")));
      text.append('\n');
    }
    byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = bytes[i] == '?' ? (byte) 0xC3 : bytes[i];
    }
    Files.write(scripts.getRoot().toPath().resolve("a"), bytes);
    scripts.write("b", 60, i -> i % 30 + "\t" + TEXTS[i % 7] + (i % 9 == 0 ? "" : "\tmore"));
  }

  private static String pick(String[] choices, Random random) {
    return choices[random.nextInt(choices.length)];
  }

  /** Stores each relation, and compares it with ample memory and with so little that it spills. */
  private void assertSameAsStock(String statements, String... relations) throws IOException {
    StringBuilder script = new StringBuilder(LOAD).append(statements);
    for (String name : relations) {
      script.append(String.format("STORE %s INTO '$OUT/%1$s';", name));
    }
    ScriptRule.RunOutput stock = scripts.run(ScriptRule.STOCK, script.toString());
    for (String memory : List.of("64m", "200k", "2k")) {
      ScriptRule.RunOutput ours =
          scripts.run(ScriptRule.FAST, script.toString(), ResourceBudget.MEMORY + "=" + memory);
      assertThat(ours.stats).isInstanceOf(FastPigStats.class);
      for (String name : relations) {
        assertThat(ours.sortedRows(name)).as(name).isNotEmpty().isEqualTo(stock.sortedRows(name));
      }
      for (PigWarning kind : PigWarning.values()) {
        if (!kind.name().contains("SPILL")) {
          assertThat(ours.warnings(kind)).as(kind.name()).isEqualTo(stock.warnings(kind));
        }
      }
    }
  }

  @Test
  public void expressions() throws IOException {
    assertSameAsStock(
        "numbers = FOREACH a GENERATE k * k, id / k, d / f, f * f, -d AS n, (int) d AS i, (long) f,"
            + " (float) id, (double) k + (int) t, (k > 9 ? (int) s : k), (NOT b ? 1 : 0);"
            + "texts = FOREACH a GENERATE UPPER(s), LOWER(s), TRIM(s), CONCAT(s, t), SIZE(s),"
            + " SUBSTRING(t, 1, k), STARTSWITH(t, s), ENDSWITH(s, 'h'), (b ? s : 'né');"
            + "tests = FOREACH a GENERATE id, (s < t ? 1 : 0), (d >= f ? 1 : 0), (d == 0.0 ? 1 : 0),"
            + " (b OR (int) t > 3 ? 1 : 0), (b AND (int) t > 3 ? 1 : 0), (s IS NULL ? 1 : 0);"
            + "words = FOREACH a GENERATE id, FLATTEN(TOKENIZE(s)), t;"
            + "parts = FOREACH a GENERATE FLATTEN(TOKENIZE(REPLACE(t, 'x', 'y'), 'e1'));",
        "numbers",
        "texts",
        "tests",
        "words",
        "parts");
  }

  @Test
  public void numbersInChararrays() throws IOException {
    assertSameAsStock(
        "c = LOAD '$IN/a' AS (id:long, k:chararray, d:chararray, s:chararray, f:chararray);"
            + "columns = FOREACH c GENERATE id, (int) k, (long) f, (double) d, (float) f AS g, (int) s;"
            + "strings = FOREACH c GENERATE id, (int) REPLACE(k, 'x', ''), (long) REPLACE(f, 'x', ''),"
            + " (double) REPLACE(d, 'x', ''), (float) REPLACE(f, 'x', ''), (int) REPLACE(s, 'x', '');",
        "columns",
        "strings");
  }

  @Test
  public void patterns() throws IOException {
    StringBuilder items = new StringBuilder("id, (t MATCHES (k > 9 ? 'a.*' : '.*1') ? 1 : 0)");
    for (String pattern :
        List.of(
            "", ".*", ".*one.*", "Z.*", "Z.rich.+", ".", ".*1", "[a-z ]*2?.", "^a\\\\d+", "ß.*")) {
      items.append(
          String.format(", (s MATCHES '%s' ? 1 : 0), (t MATCHES '%1$s' ? 1 : 0)", pattern));
    }
    assertSameAsStock("z = FOREACH a GENERATE " + items + ";", "z");
  }

  /** Gives a text, or else bytes or a tuple that it changes for the next row. */
  public static final class Reusing extends EvalFunc<Object> {
    private final DataByteArray bytes = new DataByteArray(new byte[1]);
    private final Tuple tuple = TupleFactory.getInstance().newTuple(1);

    @Override
    public Schema outputSchema(Schema input) {
      return new Schema(new Schema.FieldSchema(null, DataType.BYTEARRAY));
    }

    @Override
    public Object exec(Tuple arguments) throws IOException {
      long id = arguments.get(1) == null ? 0 : (Long) arguments.get(1);
      bytes.get()[0] = (byte) ('a' + id % 26);
      tuple.set(0, id);
      Object kind = arguments.get(0);
      return Objects.equals(kind, 0) ? bytes : Objects.equals(kind, 1) ? tuple : "ü" + id % 9;
    }
  }

  @Test
  public void rowsAfterAFunctionThatUsesItsResultsAgain() throws IOException {
    for (String statement :
        List.of(
            "FOREACH a GENERATE Reusing((int) (id % 3), id) AS v, s, d",
            "FOREACH a GENERATE Reusing(2, id) AS v, FLATTEN(STRSPLIT(t, ' ', 1)) AS s, d",
            "FILTER (FOREACH a GENERATE id AS v, s, d) BY Reusing(2, v) IS NOT NULL AND v > 9")) {
      assertSameAsStock(
          ("DEFINE Reusing " + Reusing.class.getName() + "();")
              + ("b = " + statement + "; z = FOREACH b GENERATE v, s, d * 2;"),
          "z");
    }
  }

  /** Keeps no state. Its warnings count its calls. */
  public static final class Length extends EvalFunc<Integer> {
    @Override
    public Integer exec(Tuple arguments) throws IOException {
      warn("called", PigWarning.UDF_WARNING_1);
      String text = (String) arguments.get(0);
      return text == null ? null : text.length();
    }
  }

  @Test
  public void aFunctionWithoutStateIsCalledForTheSameRows() throws IOException {
    assertSameAsStock(
        ("DEFINE Length " + Length.class.getName() + "();")
            + "kept = FILTER a BY b OR (k > 9 AND Length(s) > 2);"
            + "z = FOREACH kept GENERATE t, Length(t) + Length(s), (k > 20 ? Length(t) : k);"
            + "sums = FOREACH (GROUP a BY Length(s)) GENERATE group, SUM(a.id);",
        "z",
        "sums");
  }

  @Test
  public void groups() throws IOException {
    assertSameAsStock(
        "sums = FOREACH (GROUP a BY (k, s) PARALLEL 2) GENERATE FLATTEN(group), COUNT(a.d),"
            + " SUM(a.id), MIN(a.f), MAX(a.t), MIN(a.t), MIN(a.s);"
            + "counts = FOREACH (GROUP a BY t) { u = DISTINCT a.k; GENERATE group, COUNT(u); }"
            + "once = DISTINCT (FOREACH a GENERATE k, s, b);",
        "sums",
        "counts",
        "once");
  }

  @Test
  public void firstRowsOfSortedGroups() throws IOException {
    String top =
        "%s = FOREACH (GROUP a BY %s) { o = ORDER a BY %s, id; l = LIMIT o %d; GENERATE %s; }";
    assertSameAsStock(
        String.format(top, "dearest", "k", "d DESC", 3, "FLATTEN(l)")
            + String.format(top, "first", "b", "t", 7, "group, l.id, l.t")
            + String.format(top, "least", "s", "k", 1, "FLATTEN(l.id)")
            + String.format(top, "counted", "k", "f", 2, "l.id, COUNT_STAR(a)"),
        "dearest",
        "first",
        "least",
        "counted");
  }

  @Test
  public void joinsStraightAfterDistinct() throws IOException {
    assertSameAsStock(
        "b = DISTINCT (LOAD '$IN/b' AS (k:int, s:chararray));"
            + "n = LOAD '$IN/b' AS (k:int);"
            + "both = JOIN b BY k, n BY k USING 'skewed';"
            + "c = DISTINCT (LOAD '$IN/b' AS (k:int, t:chararray));"
            + "small = JOIN c BY k, n BY k USING 'replicated';",
        "both",
        "small");
  }

  @Test
  public void joins() throws IOException {
    assertSameAsStock(
        "b = LOAD '$IN/b' AS (k:int, s:chararray, more);"
            + "both = JOIN a BY k, b BY k PARALLEL 3;"
            + "either = JOIN a BY (k, s) FULL, b BY (k, s);"
            + "small = JOIN a BY s LEFT, b BY s USING 'replicated';",
        "both",
        "either",
        "small");
  }
}
