package org.kettlepig.worker.analysis.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.ConnectException;
import java.util.List;
import java.util.Objects;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.SideEffect;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.PigFolder.Run;
import org.kettlepig.testing.Slow;

public class FailedRunTest {
  private static final String LOAD = "a = LOAD 'in' AS (word:chararray);";
  private static final String FAIL =
      "b = FOREACH a GENERATE " + Fails.class.getName().replace("$", "\\$") + "(word);";

  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  @Before
  public void writeInput() throws IOException {
    pig.write("in", "fine", "state");
  }

  @Test
  public void aSyntaxErrorOnTheLastLineIsFoundBeforeTheFirstSideEffect() throws IOException {
    pig.write("out/kept", "1");

    Run run =
        pig.run(
            pig.script(
                "rmf out", "%declare d `touch ran`", LOAD, "", "", "", "", "", "STORE a 'out';"));

    assertThat(run.failed().headline()).contains("script.pig:9:9");
    assertThat(run.outcome().all(SideEffect.class)).isEmpty();
    assertThat(pig.path("out/kept")).exists();
    assertThat(pig.path("ran")).doesNotExist();
  }

  @Test
  public void aMisspeltFieldInAnotherScriptIsFoundBeforeTheFirstStore() throws IOException {
    pig.write("next.pig", LOAD, "b = FILTER a BY wrod == 'x';", "DUMP b;");

    Run run = pig.run(pig.script(LOAD, "STORE a INTO 'out';", "exec", "exec next.pig"));

    assertThat(run.failed().headline()).contains("next.pig:2:17", "did you mean word?");
    assertThat(pig.path("out")).doesNotExist();
  }

  @Test
  public void aMistakeThatPigFindsItselfAlsoGetsItsLine() throws IOException {
    Run run =
        pig.run(
            pig.script(
                "-- a note", LOAD, "", "b = FILTER a", "  BY wrod == 'x';", "STORE b INTO 'out';"));

    assertThat(run.failed().headline()).contains("script.pig:5:6", "did you mean word?");
    assertThat(run.log()).endsWith("Fix: The fields here are: word").doesNotContain("\tat ");
  }

  @Test
  @Category(Slow.class)
  public void aMistakeForWhichPigNamesNoLineStillGetsOne() throws IOException {
    Run run =
        pig.run(
            pig.script(LOAD, "b = LIMIT a 1;", "c = FOREACH b GENERATE 99999999999;", "DUMP c;"));

    assertThat(run.failed().headline()).contains("script.pig:3:1", "too large");
  }

  public static final class Untyped extends EvalFunc<Object> {
    @Override
    public Object exec(Tuple input) {
      return "text";
    }
  }

  @Test
  public void aFunctionWithoutAResultTypeIsToldToDeclareOne() throws IOException {
    String call = FAIL.replace("Fails", "Untyped");

    Diagnosis failure = pig.run(pig.script(LOAD, call, "STORE b INTO 'out';")).failed();

    assertThat(failure.headline()).contains("script.pig:2:", "a type that Pig does not know");
    assertThat(failure.fix()).contains("outputSchema");
  }

  @Test
  public void aMissingInputBeforeGroupAndOrderIsAFailureThatNamesThePath() throws IOException {
    Diagnosis failure =
        pig.run(
                pig.script(
                    LOAD,
                    "m = LOAD 'absent';",
                    "g = GROUP m BY $0;",
                    "o = ORDER g BY $0;",
                    "STORE o INTO 'out';"))
            .failed();

    assertThat(failure.headline())
        .contains("script.pig:2:1", pig.path("absent") + " does not exist");
    assertThat(failure.isTransient()).isFalse();
  }

  @Test
  public void nothingRunsAfterAFailedStoreWhoseFunctionIsNamed() throws IOException {
    Diagnosis failure =
        pig.run(pig.script(LOAD, FAIL, "STORE b INTO 'bad';", "exec", "STORE a INTO 'good';"))
            .failed();

    assertThat(failure.headline())
        .contains("script.pig:2:", "Fails failed in b", "IllegalStateException: bad row");
    assertThat(Objects.requireNonNull(failure.trace())).contains("Fails.exec");
    assertThat(failure.isTransient()).isFalse();
    assertThat(pig.path("good")).doesNotExist();
  }

  @Test
  public void noMarkerIsWrittenAfterAFailedStore() throws IOException {
    pig.write("in", "outage");

    Diagnosis failure =
        pig.run(pig.script(LOAD, FAIL, "STORE b INTO 'bad';", "fs -touchz done")).failed();

    assertThat(pig.path("done")).doesNotExist();
    assertThat(failure.cause()).contains("Fails failed in b", "refused");
    assertThat(failure.isTransient()).isTrue();
  }

  @Test
  public void carryingOnRunsTheRestAndIsStillAFailure() throws IOException {
    pig.write("in", "disk");

    Diagnosis failure =
        pig.run(
                pig.script(LOAD, FAIL, "STORE b INTO 'bad';", "exec", "STORE a INTO 'good';")
                    .with(Setting.CONTINUE_ON_FAILURE, true))
            .failed();

    assertThat(pig.rows("good")).containsExactly("disk");
    assertThat(failure.cause()).startsWith("The disk is full");
  }

  @Test
  @Category(Slow.class)
  public void aFunctionThatLacksMemoryOrAClassNamesWhatToChange() throws IOException {
    pig.write("in", "memory");
    assertThat(pig.run(pig.script(LOAD, FAIL, "DUMP b;")).failed().describe())
        .contains("Worker heap");
    pig.write("in", "class");
    assertThat(pig.run(pig.script(LOAD, FAIL, "DUMP b;")).failed().describe())
        .contains("com.example.Gone", pig.newHost().installation().extraJars().toString());
  }

  @Test
  @Category(Slow.class)
  public void aFailedCommandIsReportedWithItsLineAndItsErrorOutput() throws IOException {
    assertThat(pig.run(pig.script("pwd", "sh ls absent", "sh touch after")).failed().headline())
        .contains("script.pig:2:1", "sh ls absent failed with exit code", "No such file");
    assertThat(pig.run(pig.script("fs -rm absent", "sh touch after")).failed().headline())
        .contains("script.pig:1:1", "No such file");
    assertThat(pig.run(pig.script("%declare d `false`", "sh touch after")).failed().headline())
        .contains("script.pig:1:1", "exit code 1");
    assertThat(pig.run(pig.script("mkdir in/sub", "sh touch after")).failed().headline())
        .contains("script.pig:1:1");
    assertThat(
            pig.run(pig.script(LOAD, "ASSERT a BY word == 'fine', 'only fine';", "DUMP a;"))
                .failed()
                .headline())
        .contains("script.pig:2:", "only fine");
    List<NamedValue> noShell = List.of(NamedValue.of("pig.blacklist", "sh"));
    assertThat(
            pig.run(pig.script("sh touch after").with(Setting.PROPERTIES, noShell))
                .failed()
                .cause())
        .contains("not permitted");
    assertThat(pig.path("after")).doesNotExist();
  }

  /** Fails in the way that its argument names. */
  public static final class Fails extends EvalFunc<String> {
    @Override
    public String exec(Tuple input) throws IOException {
      switch ((String) input.get(0)) {
        case "state":
          throw new IllegalStateException("bad row");
        case "outage":
          throw new ConnectException("Connection refused");
        case "disk":
          throw new IOException("No space left on device");
        case "class":
          throw new NoClassDefFoundError("com/example/Gone");
        case "memory":
          return String.valueOf(new long[Integer.MAX_VALUE - 16].length);
        default:
          return "fine";
      }
    }
  }
}
