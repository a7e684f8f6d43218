package org.kettlepig.engine.task;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.TimeUnit;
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
 * that calls it only waits.
 */
public final class TaskExecutor {
  private static final long PROGRESS_MILLIS = 100;

  private final ResourceBudget budget;
  private final LargeBags largeBags;
  private final BooleanSupplier stopped;
  private final TaskContexts contexts;
  private volatile int phaseThreads;
  private volatile long phaseStart;

  /** Called on the script's thread. */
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

  /** Starts the thread that is to call the other methods. */
  public void startJobThread(Runnable job) {
    startThread(
        "pig-local-job",
        () -> {
          contexts.enterWaitingThread();
          job.run();
        });
  }

  private static Thread startThread(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.setContextClassLoader(PigContext.getClassLoader());
    thread.start();
    return thread;
  }

  /** The threads that the latest map or reduce phase can use, or 0 before the first. */
  public int phaseThreads() {
    return phaseThreads;
  }

  /** The time since that phase began. */
  public long phaseMillis() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - phaseStart);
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
    Phase phase = new Phase(setup, List.of(new MapReduceTask(null, List.of(work))), 1, false);
    run(phase, 1, done -> {});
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
    Phase phase = new Phase(setup, tasks, lanes, true);
    phaseStart = System.nanoTime();
    phaseThreads = Math.max(1, Math.min(threads, phase.subtasks.size()));
    // The budget has room for the spare lane of one phase only.
    if (fewLanes && phase.free.size() > threads) {
      synchronized (budget) {
        run(phase, threads, progress);
      }
    } else {
      run(phase, threads, progress);
    }
  }

  private void run(Phase phase, int mostThreads, DoubleConsumer progress) throws IOException {
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < Math.min(phase.subtasks.size(), mostThreads); i++) {
      threads.add(startThread("pig-local-" + i, phase));
    }
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join(PROGRESS_MILLIS);
        } catch (InterruptedException e) {
          phase.fail(-1, e);
        }
        progress.accept((double) phase.finished.get() / phase.subtasks.size());
      }
    }
    phase.throwFailure();
  }

  /** Sets the calling thread up for a subtask. */
  private interface ThreadSetup {
    TaskAttemptContext enter(int task, @Nullable InputSplit split);
  }

  private final class Phase implements Runnable {
    private final ThreadSetup setup;

    /** False for a step of the job as a whole, which waits for no thread and is not skipped. */
    private final boolean ofTasks;

    private final List<MapReduceTask> tasks;

    /** For each subtask, its task and its index in that task. */
    private final List<int[]> subtasks = new ArrayList<>();

    /** The lanes in which no subtask runs, with the one that has the earliest subtask first. */
    private final Queue<Lane> free =
        new PriorityBlockingQueue<>(1, Comparator.comparing(lane -> lane.waiting.element()));

    private final AtomicInteger finished = new AtomicInteger();
    private volatile int firstFailed = Integer.MAX_VALUE;
    private @Nullable Throwable failure;

    Phase(ThreadSetup setup, List<MapReduceTask> tasks, int lanes, boolean ofTasks) {
      this.setup = setup;
      this.ofTasks = ofTasks;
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
      if (!ofTasks) {
        runLanes();
        return;
      }
      budget.acquireThread();
      try {
        runLanes();
      } finally {
        budget.releaseThread();
      }
    }

    private void runLanes() {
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
        if (ofTasks && phaseThreads == budget.threads() && !free.isEmpty()) {
          // A phase that can use every thread lets that of another job go first.
          budget.releaseThread();
          budget.acquireThread();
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
        if (ofTasks) {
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
