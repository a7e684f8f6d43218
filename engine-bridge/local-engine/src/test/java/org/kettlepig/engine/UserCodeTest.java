package org.kettlepig.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.pig.Accumulator;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

public class UserCodeTest {
  private static final String SMALL_SUBTASKS = "pig.fast.memory=4k";
  private static final String THREADS = "pig.fast.threads=4";

  @Rule public final ScriptRule scripts = new ScriptRule();

  /** Counts its calls in a static field, and is not thread-safe. */
  public static final class CallCounter extends EvalFunc<Integer> {
    static final Set<Thread> THREADS = ConcurrentHashMap.newKeySet();
    static int calls;
    static int finished;

    @Override
    public Integer exec(Tuple input) {
      THREADS.add(Thread.currentThread());
      return calls++;
    }

    @Override
    public void finish() {
      finished++;
    }
  }

  /** Returns true once two threads have been in it at the same time. */
  public static final class WaitsForSecondThread extends EvalFunc<Boolean> {
    static final CountDownLatch BOTH = new CountDownLatch(2);

    @Override
    public Boolean exec(Tuple input) throws IOException {
      BOTH.countDown();
      try {
        if (!BOTH.await(1, TimeUnit.MINUTES)) {
          throw new IOException("No other thread came");
        }
        return true;
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }
  }

  /** Counts its batches, and fails unless it is called as an accumulator. */
  public static final class BatchCounter extends EvalFunc<Integer> implements Accumulator<Integer> {
    private int batches;

    @Override
    public Integer exec(Tuple input) throws IOException {
      throw new IOException("No bag is small enough");
    }

    @Override
    public void accumulate(Tuple batch) {
      batches++;
    }

    @Override
    public Integer getValue() {
      return batches;
    }

    @Override
    public void cleanup() {
      batches = 0;
    }
  }

  /** Empties the map or the bytearray that it is given. */
  public static final class ClearsArgument extends EvalFunc<Integer> {
    @Override
    public Integer exec(Tuple input) throws IOException {
      if (input.get(0) instanceof Map) {
        ((Map<?, ?>) input.get(0)).clear();
      } else {
        ((DataByteArray) input.get(0)).set(new byte[0]);
      }
      return 1;
    }
  }

  @Before
  public void writeInput() throws IOException {
    scripts.write("a", 5_000, String::valueOf);
  }

  private static String calling(Class<?> function, String generate) {
    return ("DEFINE f " + function.getName() + "(); a = LOAD '$IN/a' AS (id:int);")
        + (generate + "STORE z INTO '$OUT/z';");
  }

  @Test
  public void aFunctionSeesItsRowsInOrderOnOneThreadAndIsFinishedOnce() throws IOException {
    ScriptRule.RunOutput output =
        scripts.run(
            ScriptRule.FAST,
            calling(CallCounter.class, "z = FOREACH a GENERATE id - f(id);"),
            SMALL_SUBTASKS,
            THREADS);

    assertThat(output.lines("z/part-m-00000")).hasSize(5_000).containsOnly("0");
    assertThat(CallCounter.THREADS).hasSize(1);
    assertThat(CallCounter.finished).isEqualTo(1);
  }

  @Test
  public void aFunctionThatIsDeclaredThreadSafeRunsOnSeveralThreads() throws IOException {
    ScriptRule.RunOutput output =
        scripts.run(
            ScriptRule.FAST,
            calling(WaitsForSecondThread.class, "z = FILTER a BY f(id);"),
            SMALL_SUBTASKS,
            THREADS,
            "pig.fast.threadsafe=" + WaitsForSecondThread.class.getName());

    assertThat(output.lines("z/part-m-00000")).hasSize(5_000).startsWith("0").endsWith("4999");
  }

  @Test
  public void laterItemsSeeWhatAFunctionDidToItsArgument() throws IOException {
    scripts.write("b", 1, i -> "[k#v]\ttext");
    for (String column : List.of("m", "bytes")) {
      String script =
          calling(
              ClearsArgument.class,
              "b = LOAD '$IN/b' AS (m:map[], bytes);"
                  + String.format("z = FOREACH b GENERATE f(%s), SIZE(%1$s);", column));

      assertThat(scripts.run(ScriptRule.FAST, script).sortedRows("z"))
          .containsExactly("1\t0")
          .isEqualTo(scripts.run(ScriptRule.STOCK, script).sortedRows("z"));
    }
  }

  /** Nothing tells Pig the type of its result. */
  public static final class Untyped extends EvalFunc<Object> {
    @Override
    public Object exec(Tuple input) throws IOException {
      return input.get(0);
    }
  }

  @Test
  public void aFunctionWithoutAResultTypeFailsAsInPig() throws IOException {
    scripts.write("one", 1, i -> "1");
    String script = calling(Untyped.class, "b = LOAD '$IN/one'; z = FOREACH b GENERATE f($0);");

    assertThat(scripts.run(ScriptRule.STOCK, script).stats.isSuccessful()).isFalse();
    assertThat(scripts.run(ScriptRule.FAST, script).stats.getJobGraph().getFailedJobs())
        .singleElement()
        .satisfies(job -> assertThat(job.getException()).hasStackTraceContaining("ERROR 2080"));
  }

  @Test
  public void anAccumulatorGetsItsBagInBatches() throws IOException {
    ScriptRule.RunOutput output =
        scripts.run(
            ScriptRule.FAST,
            calling(BatchCounter.class, "z = FOREACH (GROUP a ALL) GENERATE f(a);"),
            "pig.accumulative.batchsize=2000");

    assertThat(output.lines("z/part-r-00000")).containsExactly("3");
  }

  @Test
  public void aFailingFunctionFailsItsJobNamesTheLineAndLeavesNoOutput() throws IOException {
    ScriptRule.RunOutput output =
        scripts.run(ScriptRule.FAST, calling(BatchCounter.class, "z = FOREACH a GENERATE f(id);"));

    assertThat(output.stats.isSuccessful()).isFalse();
    assertThat(output.stats.getJobGraph().getFailedJobs().get(0).getException())
        .hasMessageContaining("Exception while executing for [z[")
        .hasRootCauseMessage("No bag is small enough");
    assertThat(output.files).isEmpty();
  }
}
