package org.kettlepig.engine.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.job.BatchJob.State;

/**
 * Starts a batch's jobs in their order, or sooner if {@link OverlapPolicy} allows it. Each job has
 * a thread that waits for its tasks. That thread sends events to the script's thread, which alone
 * starts and ends jobs, and calls the listener.
 */
final class JobScheduler {
  /** Prepares jobs, and reports on them. */
  interface Listener {
    JobExecutor start(BatchJob job, BooleanSupplier cancelled) throws IOException;

    void progress();

    void end(BatchJob job, JobExecutor executor, @Nullable Exception failure);

    /** The job was cancelled, because it would not have started if jobs never overlapped. */
    void undo(BatchJob job, JobExecutor executor) throws IOException;
  }

  private interface Event {
    void handle() throws IOException;
  }

  private final List<BatchJob> jobs;
  private final IntermediateData data;
  private final boolean stopOnFailure;
  private final Listener listener;
  private final OverlapPolicy overlap;
  private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();

  /** The jobs after this index are not run, and are cancelled if they have started. */
  private volatile int lastToRun = Integer.MAX_VALUE;

  private volatile boolean interrupted;

  /** What ends the whole batch, as opposed to the failure of a job. */
  private @Nullable Throwable fatal;

  JobScheduler(
      List<BatchJob> jobs,
      IntermediateData data,
      Configuration conf,
      boolean stopOnFailure,
      Listener listener) {
    this.jobs = jobs;
    this.data = data;
    this.stopOnFailure = stopOnFailure;
    this.listener = listener;
    overlap = new OverlapPolicy(jobs, data, conf, stopOnFailure);
  }

  /** Returns or throws only when no job is running. */
  void run() throws IOException {
    while (true) {
      try {
        if (advance()) {
          break;
        }
        events.take().handle();
      } catch (InterruptedException e) {
        interrupted = true;
      } catch (Throwable e) {
        abandonAfter(-1, e);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (fatal != null) {
      ExceptionUtils.rethrow(fatal);
    }
  }

  private void abandonAfter(int index, Throwable cause) {
    lastToRun = Math.min(lastToRun, index);
    fatal = fatal == null ? cause : fatal;
  }

  /** Skips, starts and lets commit whatever it can. Returns whether all the jobs have ended. */
  private boolean advance() throws IOException {
    boolean earlierEnded = true;
    for (BatchJob job : jobs) {
      if (job.state == State.WAITING) {
        startOrSkip(job, earlierEnded);
      } else if (job.state == State.READY_TO_COMMIT && (earlierEnded || job.index > lastToRun)) {
        job.state = State.RUNNING;
        job.turnToCommit.release();
      }
      earlierEnded &= job.state == State.ENDED;
    }
    return earlierEnded;
  }

  private void startOrSkip(BatchJob job, boolean earlierEnded) throws IOException {
    if (job.index > lastToRun) {
      markEnded(job);
      return;
    }
    for (BatchJob dependency : job.dependencies) {
      if (dependency.state != State.ENDED) {
        return;
      } else if (!dependency.stats.isSuccessful()) {
        markEnded(job);
        return;
      }
    }
    List<BatchJob> running = new ArrayList<>(jobs);
    running.removeIf(other -> other.state != State.RUNNING);
    if (running.isEmpty() ? earlierEnded : overlap.allows(job, running)) {
      try {
        start(job, stopOnFailure && !earlierEnded);
      } catch (IOException | RuntimeException e) {
        abandonAfter(job.index, e);
        markEnded(job);
      }
    }
  }

  private void start(BatchJob job, boolean commitsInTurn) throws IOException {
    JobExecutor executor = listener.start(job, () -> interrupted || job.index > lastToRun);
    job.tasks = executor.tasks();
    job.tasks.startJobThread(
        () -> {
          Throwable failure = execute(job, executor, commitsInTurn);
          events.add(() -> end(job, executor, failure));
        });
    job.state = State.RUNNING;
  }

  /** Runs on the job's thread, and returns its failure. */
  private @Nullable Throwable execute(BatchJob job, JobExecutor executor, boolean commitsInTurn) {
    try {
      executor.run(
          done -> events.add(() -> progress(job, done)),
          () -> {
            if (commitsInTurn) {
              events.add(() -> job.state = State.READY_TO_COMMIT);
              job.turnToCommit.acquireUninterruptibly();
            }
          });
      return null;
    } catch (Throwable e) {
      return e;
    }
  }

  private void progress(BatchJob job, double done) {
    job.fractionDone = done;
    listener.progress();
  }

  private void end(BatchJob job, JobExecutor executor, @Nullable Throwable failure)
      throws IOException {
    markEnded(job);
    if (failure != null && !(failure instanceof Exception)) {
      abandonAfter(-1, failure);
    } else if (failure != null && job.index > lastToRun) {
      listener.undo(job, executor);
    } else {
      if (failure != null && stopOnFailure) {
        lastToRun = job.index;
      }
      listener.end(job, executor, (Exception) failure);
    }
  }

  private void markEnded(BatchJob job) throws IOException {
    job.state = State.ENDED;
    job.fractionDone = 1;
    job.tasks = null;
    data.releaseInputsOf(job.plan);
  }
}
