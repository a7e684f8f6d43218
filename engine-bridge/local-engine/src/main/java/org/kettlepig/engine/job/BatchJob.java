package org.kettlepig.engine.job;

import java.util.List;
import java.util.concurrent.Semaphore;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.stats.FastJobStats;
import org.kettlepig.engine.task.TaskExecutor;

/** A job of a batch, and how far it has got. Only the script's thread changes it. */
final class BatchJob {
  enum State {
    WAITING,
    RUNNING,
    /** Its tasks are done, and it commits if the jobs before it succeed. */
    READY_TO_COMMIT,
    /** It has succeeded, has failed, or will not run. */
    ENDED
  }

  /** Its place in the batch. A job comes after the jobs that it depends on. */
  final int index;

  final MapReduceOper plan;
  final List<BatchJob> dependencies;
  final FastJobStats stats;

  /** Listed in advance, because no other thread may read the plan of a job that runs. */
  final List<PhysicalOperator> operators;

  final Semaphore turnToCommit = new Semaphore(0);
  State state = State.WAITING;
  double fractionDone;

  /** Null unless the job has started and not ended. */
  @Nullable TaskExecutor tasks;

  BatchJob(int index, MapReduceOper plan, List<BatchJob> dependencies, FastJobStats stats) {
    this.index = index;
    this.plan = plan;
    this.dependencies = dependencies;
    this.stats = stats;
    operators = PhysicalPlans.all(plan, PhysicalOperator.class);
  }
}
