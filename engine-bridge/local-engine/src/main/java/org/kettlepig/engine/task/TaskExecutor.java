package org.kettlepig.engine.task;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.memory.BlockStore;
import org.kettlepig.engine.memory.ResourceBudget;
import org.kettlepig.engine.row.LargeBags;
import org.kettlepig.engine.row.TaskMemory;

/**
 * Runs a job's tasks on threads of their own, each set up as Pig sets up a Hadoop task. The thread
 * that creates and calls it only waits.
 */
public final class TaskExecutor {
  private static final long PROGRESS_MILLIS = 100;

  private final ResourceBudget budget;
  private final LargeBags largeBags;
  private final BooleanSupplier stopped;
  private final TaskContexts contexts;

  public TaskExecutor(
      Configuration conf,
      JobID job,
      ResourceBudget budget,
      LargeBags largeBags,
      BooleanSupplier stopped) {
    this.contexts = new TaskContexts(conf, job);
    this.budget = budget;
    this.largeBags = largeBags;
    this.stopped = stopped;
  }

  /** Runs what Hadoop does as it accepts a job, such as finding the splits. */
  public void submit(MapReduceTask.Work work) throws IOException {
    runOne((task, split) -> contexts.enterSubmission(), work);
  }

  /** Runs what Hadoop does for a whole job, such as committing it. A stop does not prevent it. */
  public void runForJob(MapReduceTask.Work work) throws IOException {
    runOne((task, split) -> contexts.enterJob(), work);
  }

  /** Runs work that several tasks share, as if it were part of the first. */
  public void runForTasks(MapReduceTask.Work work) throws IOException {
    runOne((task, split) -> contexts.enterTask(TaskType.MAP, task, split), work);
  }

  private void runOne(ThreadSetup setup, MapReduceTask.Work work) throws IOException {
    run(
        new Phase(setup, List.of(new MapReduceTask(null, List.of(work))), 1, false),
        false,
        done -> {});
  }

  /**
   * Returns when all tasks have ended. If several fail, it throws the failure that is earliest in
   * the input.
   *
   * @param fewLanes whether subtasks are to share lanes. Otherwise each has its own
   * @param progress receives the fraction that is done, on the calling thread
   */
  public void run(
      TaskType type,
      List<MapReduceTask> tasks,
      boolean concurrent,
      boolean fewLanes,
      DoubleConsumer progress)
      throws IOException {
    ThreadSetup setup = (task, split) -> contexts.enterTask(type, task, split);
    // With one more lane than threads, a thread that is ahead finds a free one.
    int threads = concurrent ? budget.threads() : 1;
    int lanes = !fewLanes ? Integer.MAX_VALUE : threads == 1 ? 1 : threads + 1;
    run(new Phase(setup, tasks, lanes, true), concurrent, progress);
  }

  private void run(Phase phase, boolean concurrent, DoubleConsumer progress) throws IOException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < Math.min(phase.subtasks.size(), concurrent ? budget.threads() : 1); i++) {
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
        progress.accept((double) phase.finished.get() / phase.subtasks.size());
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    phase.throwFailure();
  }

  /** Sets the calling thread up for a subtask. */
  private interface ThreadSetup {
    TaskAttemptContext enter(int task, @Nullable InputSplit split);
  }

  private final class Phase implements Runnable {
    private final ThreadSetup setup;
    private final boolean skippedAfterStop;
    private final List<MapReduceTask> tasks;

    /** For each subtask, its task and its index in that task. */
    private final List<int[]> subtasks = new ArrayList<>();

    /** The lanes in which no subtask runs, with the one that has the earliest subtask first. */
    private final Queue<Lane> free =
        new PriorityBlockingQueue<>(1, Comparator.comparing(lane -> lane.waiting.element()));

    private final AtomicInteger finished = new AtomicInteger();
    private volatile int firstFailed = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    Phase(ThreadSetup setup, List<MapReduceTask> tasks, int lanes, boolean skippedAfterStop) {
      this.setup = setup;
      this.skippedAfterStop = skippedAfterStop;
      this.tasks = tasks;
      for (int task = 0; task < tasks.size(); task++) {
        for (int indexInTask = 0; indexInTask < tasks.get(task).subtasks.size(); indexInTask++) {
          subtasks.add(new int[] {task, indexInTask});
        }
      }
      int count = Math.min(lanes, subtasks.size());
      for (int first = 0; first < count; first++) {
        Lane lane = new Lane();
        for (int i = first; i < subtasks.size(); i += count) {
          lane.waiting.add(i);
        }
        free.add(lane);
      }
    }

    @Override
    public void run() {
      for (Lane lane = free.poll(); lane != null; lane = free.poll()) {
        int i = lane.waiting.remove();
        try {
          runSubtask(i, subtasks.get(i)[0], subtasks.get(i)[1], lane);
          finished.incrementAndGet();
        } catch (Throwable e) {
          fail(i, e);
          return;
        }
        if (!lane.waiting.isEmpty()) {
          free.add(lane);
        }
      }
    }

    private void runSubtask(int number, int taskNumber, int indexInTask, Lane lane)
        throws IOException, InterruptedException {
      MapReduceTask task = tasks.get(taskNumber);
      TaskAttemptContext context = setup.enter(taskNumber, task.split);
      try (BlockStore blockStore = new BlockStore(budget)) {
        Subtask subtask =
            new Subtask(
                number,
                indexInTask,
                task.subtasks.size(),
                lane,
                context,
                new TaskMemory(budget, blockStore, largeBags),
                () -> firstFailed < number || stopped.getAsBoolean());
        if (skippedAfterStop) {
          subtask.checkCancelled();
        }
        subtask.run(task.subtasks.get(indexInTask));
      }
    }

    synchronized void fail(int subtask, Throwable cause) {
      if (subtask < firstFailed) {
        firstFailed = subtask;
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
}
