package org.kettlepig.engine.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.impl.io.FileSpec;
import org.kettlepig.engine.job.BatchJob.State;
import org.kettlepig.engine.pigcompat.OneStorePerJob;
import org.kettlepig.engine.plan.JobFootprint;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.task.TaskExecutor;

/** Decides whether a job may start while others run: only if that is both useful and safe. */
final class OverlapPolicy {
  /** How long a phase runs before another job may start. If negative, jobs never overlap. */
  private static final String DELAY = "pig.fast.overlap.millis";

  private final List<BatchJob> jobs;
  private final IntermediateData data;
  private final Configuration conf;
  private final boolean stopOnFailure;
  private final long delayMillis;
  private final Map<BatchJob, JobFootprint> footprints = new HashMap<>();
  private final Map<BatchJob, Boolean> limited = new HashMap<>();
  private final Map<BatchJob, Boolean> undoable = new HashMap<>();

  OverlapPolicy(
      List<BatchJob> jobs, IntermediateData data, Configuration conf, boolean stopOnFailure) {
    this.jobs = jobs;
    this.data = data;
    this.conf = conf;
    this.stopOnFailure = stopOnFailure;
    delayMillis = conf.getLong(DELAY, 500);
  }

  /** Takes a job whose inputs are ready, and the jobs that are running. */
  boolean allows(BatchJob job, List<BatchJob> running) {
    if (delayMillis < 0
        || !isUseful(job, running)
        || hasLargeTables(job)
        || running.stream().anyMatch(this::hasLargeTables)) {
      return false;
    }
    // A later job that has started was compared with this one then.
    for (BatchJob earlier : jobs.subList(0, job.index)) {
      if (earlier.state != State.ENDED
          && (footprint(earlier).conflictsWith(footprint(job))
              || (stopOnFailure && !undoable.computeIfAbsent(job, OverlapPolicy::canBeUndone)))) {
        return false;
      }
    }
    return true;
  }

  private boolean isUseful(BatchJob job, List<BatchJob> running) {
    int threads = 0;
    boolean slow = false;
    for (BatchJob other : running) {
      TaskExecutor tasks = Objects.requireNonNull(other.tasks);
      if (tasks.phaseThreads() == 0) {
        // Until its first phase, a job may change the front end's properties.
        return false;
      }
      threads += tasks.phaseThreads();
      slow |= tasks.phaseMillis() >= delayMillis;
    }
    // A job that would leave threads idle later is better run now, while there is other work.
    return slow
        && running.size() < data.budget.threads()
        && (threads < data.budget.threads() || limited.computeIfAbsent(job, this::limitsThreads));
  }

  private boolean limitsThreads(BatchJob job) {
    return new ThreadSafety(conf).limitsThreads(data.withoutDatasets(job.operators));
  }

  private JobFootprint footprint(BatchJob job) {
    return footprints.computeIfAbsent(
        job, unused -> new JobFootprint(data.withoutDatasets(job.operators)));
  }

  /** The tables of a replicated join are outside the budget, and far larger than their rows. */
  private boolean hasLargeTables(BatchJob job) {
    long bytes = 0;
    for (PhysicalOperator operator : job.operators) {
      if (operator instanceof POFRJoin) {
        for (FileSpec file : ((POFRJoin) operator).getReplFiles()) {
          bytes += file == null ? 0 : data.get(file.getFileName()).splits(true).get(0).length();
        }
      }
    }
    return bytes > data.budget.workingBytes() / 8;
  }

  /** Whether its storers only write new files, which can be deleted if an earlier job fails. */
  private static boolean canBeUndone(BatchJob job) {
    List<StoreFuncInterface> storers = new ArrayList<>();
    for (PhysicalOperator operator : job.operators) {
      if (operator instanceof POStore && !((POStore) operator).isTmpStore()) {
        StoreFuncInterface storer = ((POStore) operator).getStoreFunc();
        if (storer instanceof OverwritableStoreFunc
            && ((OverwritableStoreFunc) storer).shouldOverwrite()) {
          return false;
        }
        storers.add(storer);
      }
    }
    return OneStorePerJob.allWriteFiles(storers);
  }
}
