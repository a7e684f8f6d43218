package org.kettlepig.engine.task;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.pig.PigConstants;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigMapReduce;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.ProgressableReporter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.memory.Budget;
import org.kettlepig.engine.memory.Spool;
import org.kettlepig.engine.row.LargeBags;
import org.kettlepig.engine.row.Workspace;

/**
 * Runs a job's tasks on threads of their own, each set up as Pig sets up a Hadoop task. The thread
 * that creates and calls it only waits.
 */
public final class Workers {
  private static final long PROGRESS_MILLIS = 100;

  private final Configuration conf;
  private final JobID job;
  private final Budget budget;
  private final LargeBags largeBags;
  private final BooleanSupplier stopped;
  private final UDFContext frontEnd = UDFContext.getUDFContext();
  private final ArrayList<String> imports = PigContext.getPackageImportList();

  public Workers(
      Configuration conf, JobID job, Budget budget, LargeBags largeBags, BooleanSupplier stopped) {
    this.conf = conf;
    this.job = job;
    this.budget = budget;
    this.largeBags = largeBags;
    this.stopped = stopped;
  }

  /** Runs work that Hadoop does for a whole job, such as committing it. */
  public void runOne(Task.Work work) throws IOException {
    run(TaskType.JOB_SETUP, List.of(new Task(null, List.of(work))), false, done -> {});
  }

  /**
   * Returns when all have ended. Of several failures it throws the earliest in the input.
   *
   * @param progress is told, on this thread, the fraction that is done
   */
  public void run(TaskType type, List<Task> tasks, boolean concurrent, DoubleConsumer progress)
      throws IOException {
    Phase phase = new Phase(type, tasks);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < Math.min(phase.pieces.size(), concurrent ? budget.threads() : 1); i++) {
      Thread thread = new Thread(phase, "pig-local-" + i);
      thread.setDaemon(true);
      thread.setContextClassLoader(PigContext.getClassLoader());
      thread.start();
      threads.add(thread);
    }
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join(PROGRESS_MILLIS);
        } catch (InterruptedException e) {
          interrupted = true;
          phase.fail(-1, e);
        }
        progress.accept((double) phase.finished.get() / phase.pieces.size());
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    phase.throwFailure();
  }

  private final class Phase implements Runnable {
    private final TaskType type;
    private final List<Task> tasks;

    /** Each piece's task and share. */
    private final List<int[]> pieces = new ArrayList<>();

    private final AtomicInteger next = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile int firstFailed = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    Phase(TaskType type, List<Task> tasks) {
      this.type = type;
      this.tasks = tasks;
      for (int task = 0; task < tasks.size(); task++) {
        for (int share = 0; share < tasks.get(task).shares.size(); share++) {
          pieces.add(new int[] {task, share});
        }
      }
    }

    @Override
    public void run() {
      for (int i = next.getAndIncrement(); i < pieces.size(); i = next.getAndIncrement()) {
        try {
          runPiece(i, pieces.get(i)[0], pieces.get(i)[1]);
          finished.incrementAndGet();
        } catch (Throwable e) {
          fail(i, e);
          return;
        }
      }
    }

    private void runPiece(int number, int taskNumber, int share)
        throws IOException, InterruptedException {
      Task task = tasks.get(taskNumber);
      boolean ofJob = type == TaskType.JOB_SETUP;
      TaskAttemptContext context = enter(ofJob ? TaskType.MAP : type, taskNumber, task.split);
      try (Spool spool = new Spool(budget)) {
        Piece piece =
            new Piece(
                number,
                share,
                task.shares.size(),
                context,
                new Workspace(budget, spool, largeBags),
                () -> firstFailed < number || stopped.getAsBoolean());
        if (!ofJob) {
          piece.checkWanted();
        }
        task.shares.get(share).run(piece);
      }
    }

    synchronized void fail(int piece, Throwable cause) {
      if (piece < firstFailed) {
        firstFailed = piece;
        failure = cause;
      }
    }

    synchronized void throwFailure() throws IOException {
      if (failure instanceof IOException) {
        throw (IOException) failure;
      } else if (failure != null) {
        throw new ExecException(failure.toString(), failure);
      }
    }
  }

  /** Fills the statics and thread-locals in which Pig's and users' code look for their task. */
  @SuppressWarnings("deprecation") // Old UDFs still read sJobConf.
  private TaskAttemptContext enter(TaskType type, int task, @Nullable InputSplit split) {
    TaskAttemptID attempt = new TaskAttemptID(new TaskID(job, type, task), 0);
    JobConf own = new JobConf(conf);
    own.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
    own.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
    own.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
    own.setInt(MRJobConfig.TASK_PARTITION, task);
    own.setInt(PigConstants.TASK_INDEX, task);
    PigStatusReporter reporter = PigStatusReporter.getInstance();
    TaskAttemptContext context =
        new MapContextImpl<Object, Object, Object, Object>(
            own, attempt, null, null, null, reporter, split);
    PigMapReduce.sJobContext = context;
    PigMapReduce.sJobConf = own;
    PigMapReduce.sJobConfInternal.set(own);
    PhysicalOperator.setReporter(new ProgressableReporter(context));
    PigContext.setPackageImportList(imports);
    UDFContext functions = UDFContext.getUDFContext();
    functions.addJobConf(own);
    functions.setClientSystemProps(frontEnd.getClientSystemProps());
    copy(frontEnd.getUdfConfs(), functions.getUdfConfs());
    return context;
  }

  private static <K> void copy(Map<K, Properties> from, Map<K, Properties> to) {
    for (Map.Entry<K, Properties> entry : from.entrySet()) {
      to.computeIfAbsent(entry.getKey(), key -> (Properties) entry.getValue().clone());
    }
  }
}
