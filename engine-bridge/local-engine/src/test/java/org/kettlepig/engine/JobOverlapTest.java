package org.kettlepig.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.logging.Logger;
import org.apache.commons.lang3.SystemUtils;
import org.apache.pig.EvalFunc;
import org.apache.pig.PigWarning;
import org.apache.pig.backend.BackendException;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.junit.After;
import org.junit.Assume;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.kettlepig.engine.ScriptRule.RunOutput;

/** Independent jobs overlap if that is useful and safe, and give what they give one by one. */
public class JobOverlapTest {
  private static final Logger CALLS = Logger.getLogger("overlap");
  private static final String NEVER = "pig.fast.overlap.millis=-1";
  private static final String STOP_ON_FAILURE = "stop.on.failure=true";

  @Rule public final ScriptRule scripts = new ScriptRule();

  /** Tells the test of each call, warns, and numbers the rows of its task. */
  public static final class Counts extends EvalFunc<Integer> {
    private int rows;

    @Override
    public Integer exec(Tuple row) throws IOException {
      CALLS.info((String) row.get(0));
      warn("Seen", PigWarning.UDF_WARNING_1);
      return rows++;
    }
  }

  /** Numbers all the rows that any instance sees. */
  public static final class CountsAll extends EvalFunc<Integer> {
    private static int rows;

    @Override
    public Integer exec(Tuple row) {
      return rows++;
    }
  }

  /** The same, with a number of its own. */
  public static final class CountsAllToo extends EvalFunc<Integer> {
    private static int rows;

    @Override
    public Integer exec(Tuple row) {
      return rows++;
    }
  }

  /** Cannot be checked. */
  public static final class Reflects extends EvalFunc<Integer> {
    @Override
    public Integer exec(Tuple row) {
      return getClass().getFields().length;
    }
  }

  /** A user's loader and storer. */
  public static final class OwnStorage extends PigStorage {
    @Override
    public void putNext(Tuple row) throws IOException {
      CALLS.info("stored");
      super.putNext(row);
    }
  }

  @Before
  public void writeInput() throws IOException {
    scripts.write("a", 300, i -> "a");
    scripts.write("b", 200, i -> "b");
    scripts.write("c", 100, i -> "c");
    onCall(unused -> {});
  }

  @After
  public void removeFilter() {
    CALLS.setFilter(null);
  }

  private static void onCall(Consumer<String> action) {
    CALLS.setFilter(
        record -> {
          action.accept(record.getMessage());
          return false;
        });
  }

  private static void await(CountDownLatch latch) {
    try {
      assertThat(latch.await(1, TimeUnit.MINUTES)).as("The other job came").isTrue();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** A job that loads the file, applies a statement in which %s is the input, and stores. */
  private static String job(String file, String statement) {
    return String.format(
        "%1$s = LOAD '$IN/%1$s' AS (x:chararray); %1$s2 = %2$s; STORE %1$s2 INTO '$OUT/%1$s';\n",
        file, String.format(statement, file));
  }

  private static String job(String file, Class<?> function) {
    return job(file, "FOREACH %s GENERATE " + function.getName() + "(x)");
  }

  /**
   * Without a delay, a job is considered at the first progress of another, however fast that is.
   */
  private RunOutput run(String script, String... settings) throws IOException {
    List<String> all = new ArrayList<>(List.of("pig.fast.overlap.millis=0", "pig.fast.threads=2"));
    all.addAll(List.of(settings));
    return scripts.run(ScriptRule.FAST, script, all.toArray(new String[0]));
  }

  private void assertJobsAtOnce(int most, String script, String... settings) throws IOException {
    RunOutput output = run(script, settings);
    assertThat(output.stats.getErrorThrowable()).isNull();
    assertThat(output.mostJobsAtOnce).as(script).isEqualTo(most);
  }

  @Test
  public void twoJobsWorkAtOnceAndKeepTheirRowsWarningsAndOrder() throws IOException {
    String script = job("a", Counts.class) + job("b", Counts.class);
    RunOutput serial = run(script, NEVER);
    Set<String> seen = ConcurrentHashMap.newKeySet();
    CountDownLatch both = new CountDownLatch(2);
    onCall(
        file -> {
          if (seen.add(file)) {
            both.countDown();
          }
          await(both);
        });

    RunOutput output = run(script, STOP_ON_FAILURE, FastExecutionEngine.PROFILE + "=true");

    assertThat(serial.mostJobsAtOnce).isEqualTo(1);
    assertThat(output.sortedRows("b")).hasSize(200);
    assertThat(output.files).isEqualTo(serial.files);
    List<JobStats> jobs = output.stats.getJobGraph().getJobList();
    assertThat(jobs).extracting(JobStats::getAlias).containsExactly("a,a2", "b,b2");
    assertThat(jobs)
        .extracting(job -> job.getHadoopCounters().getCounter(PigWarning.UDF_WARNING_1))
        .containsExactly(300L, 200L);
    assertThat(output.statements).extracting(it -> it.rows()).containsOnly(300L, 200L);
  }

  @Test
  public void aReplicatedJoinWithLargeTablesRunsAlone() throws IOException {
    String script =
        "c = LOAD '$IN/c' AS (x:chararray);"
            + job("a", "JOIN %s BY x, c BY x USING 'replicated'")
            + job("b", "JOIN %s BY x, c BY x USING 'replicated'");
    assertJobsAtOnce(2, script);
    assertJobsAtOnce(1, script, "pig.fast.memory=4k");
  }

  @Test
  public void jobsThatLeaveThreadsIdleOverlap() throws IOException {
    assertJobsAtOnce(2, job("a", "SAMPLE %s 0.5") + job("b", "LIMIT %s 5"));
    assertJobsAtOnce(2, job("a", CountsAll.class) + job("b", CountsAllToo.class));
    assertJobsAtOnce(2, job("a", Counts.class) + job("b", Counts.class) + job("c", Counts.class));
    String copies =
        ("DEFINE own " + OwnStorage.class.getName() + "();")
            + "a = LOAD '$IN/a' USING own; STORE a INTO '$OUT/a' USING own;"
            + "b = LOAD '$IN/b' USING own; STORE b INTO '$OUT/b' USING own;";
    assertJobsAtOnce(2, copies, STOP_ON_FAILURE);
  }

  @Test
  public void streamsOverlapInMapAndReducePhases() throws IOException {
    Assume.assumeFalse("Windows has no cat", SystemUtils.IS_OS_WINDOWS);
    assertJobsAtOnce(
        2, job("a", "STREAM (DISTINCT %s) THROUGH `cat`") + job("b", "STREAM %s THROUGH `cat`"));
  }

  @Test
  public void aJobThatFillsTheThreadsSharesThemOnlyWithOneThatCannot() throws IOException {
    scripts.write("a", 5_000, i -> "a");
    String first = job("a", "FILTER %s BY x > ''");
    assertJobsAtOnce(1, first + job("b", "FILTER %s BY x > ''"), "pig.fast.memory=4k");
    assertJobsAtOnce(2, first + job("b", Counts.class), "pig.fast.memory=4k");
  }

  @Test
  public void jobsThatShareStaticStateKeepTheirOrder() throws IOException {
    CountsAll.rows = 0;
    String count = CountsAll.class.getName() + "()";
    String script =
        job("a", "FOREACH (GROUP (DISTINCT %s) ALL) GENERATE " + count)
            + job("b", CountsAll.class)
            + job("c", Counts.class);
    RunOutput serial = run(script, NEVER);
    CountsAll.rows = 0;
    RunOutput output = run(script);

    assertThat(output.mostJobsAtOnce).isEqualTo(2);
    assertThat(output.sortedRows("a")).containsExactly("0");
    assertThat(output.files).isEqualTo(serial.files);
    assertJobsAtOnce(1, job("a", CountsAll.class) + job("b", CountsAll.class));
  }

  @Test
  public void codeThatCannotBeCheckedRunsAlone() throws IOException {
    assertJobsAtOnce(1, job("a", Reflects.class) + job("b", "LIMIT %s 5"));
    assertJobsAtOnce(1, job("a", "SAMPLE %s 0.5") + job("b", Reflects.class));
  }

  @Test
  public void aJobWaitsForOneThatStoresWhereItLoads() throws IOException {
    String reader = "b = LOAD '$OUT/a/part*'; STORE b INTO '$OUT/b';";
    RunOutput output = run(job("a", Counts.class) + reader);

    assertThat(output.mostJobsAtOnce).isEqualTo(1);
    assertThat(output.sortedRows("b")).hasSize(300);
  }

  @Test
  public void aJobThatOverwritesWaitsIfAFailureIsToStopIt() throws IOException {
    String script =
        job("a", Counts.class)
            + "b = LOAD '$IN/b'; STORE b INTO '$OUT/b' USING PigStorage(',', '-overwrite true');";
    assertJobsAtOnce(2, script);
    assertJobsAtOnce(1, script, STOP_ON_FAILURE);
  }

  /** The first job fails when the second has seen all its rows. */
  private static void failFirstJobLast() {
    CountDownLatch second = new CountDownLatch(200);
    onCall(
        file -> {
          if (file.equals("a")) {
            await(second);
            throw new IllegalStateException("The first job");
          }
          second.countDown();
        });
  }

  @Test
  public void aFailureLeavesTheOtherJobAlone() throws IOException {
    failFirstJobLast();
    RunOutput output = run(job("a", Counts.class) + job("b", Counts.class));

    assertThat(output.stats.getErrorThrowable()).hasRootCauseMessage("The first job");
    assertThat(output.files).containsOnlyKeys("b/_SUCCESS", "b/part-m-00000");
  }

  @Test
  public void stopOnFailureUndoesALaterJob() {
    failFirstJobLast();
    String script = (job("a", Counts.class) + job("b", Counts.class)).replace("$OUT", "$IN/out");

    assertThatThrownBy(() -> run(script, STOP_ON_FAILURE)).hasRootCauseMessage("The first job");
    assertThat(new File(scripts.getRoot(), "out")).isEmptyDirectory();
  }

  @Test
  public void aStopEndsBothJobs() throws IOException {
    CountDownLatch first = new CountDownLatch(1);
    CountDownLatch stopped = new CountDownLatch(1);
    onCall(
        file -> {
          if (file.equals("a")) {
            first.countDown();
            await(stopped);
          } else if (stopped.getCount() > 0) {
            await(first);
            stop();
            stopped.countDown();
          }
        });
    RunOutput output = run(job("a", Counts.class) + job("b", Counts.class));

    assertThat(output.stats.getNumberFailedJobs()).isEqualTo(2);
    assertThat(output.files).isEmpty();
  }

  private static void stop() {
    try {
      ScriptState.get().getPigContext().getExecutionEngine().kill();
    } catch (BackendException e) {
      throw new IllegalStateException(e);
    }
  }
}
