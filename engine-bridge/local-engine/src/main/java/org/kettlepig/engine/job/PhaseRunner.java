package org.kettlepig.engine.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POCollectedGroup;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POCounter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLimit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSplit;
import org.kettlepig.engine.bytecode.Concurrency;
import org.kettlepig.engine.io.JobOutput;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.task.MapReduceTask;
import org.kettlepig.engine.task.TaskExecutor;

/** Runs a map or reduce phase on as many threads as its operators and functions allow. */
final class PhaseRunner {
  /** Makes the tasks of a phase, with one subtask each or divided into several. */
  interface Tasks {
    List<MapReduceTask> make(boolean divided);
  }

  private final JobResources resources;
  private final Configuration conf;
  private final TaskExecutor executor;
  private final PhysicalPlan[] plans;

  /** The first plan is the phase's own. Another is its combiner's. */
  PhaseRunner(
      JobResources resources, Configuration conf, TaskExecutor executor, PhysicalPlan... plans) {
    this.resources = resources;
    this.conf = conf;
    this.executor = executor;
    this.plans = plans;
  }

  void run(TaskType type, Tasks tasks, DoubleConsumer progress) throws IOException {
    resources.profile.forgetPhase(resources.job);
    List<MapReduceTask> divided = tasks.make(isDivisible(plans[0]));
    // A small phase is one subtask anyway, and is spared the analysis of its functions.
    boolean small = divided.stream().mapToInt(MapReduceTask::subtaskCount).sum() <= 1;
    Concurrency allowed = small ? Concurrency.SUBTASKS : concurrency();
    resources.sharedFunctions = allowed == Concurrency.ONE_THREAD ? null : new IdentityHashMap<>();
    // A class that is only declared safe may still rely on the order of the calls on its thread.
    resources.statelessFunctions =
        !small && allowed == Concurrency.SUBTASKS && conf.get(ThreadSafety.PROPERTY) == null;
    executor.run(
        type,
        allowed == Concurrency.SUBTASKS ? divided : tasks.make(false),
        allowed != Concurrency.ONE_THREAD,
        type == TaskType.MAP && gainsFromLanes(),
        progress);
  }

  private boolean gainsFromLanes() {
    return resources.reducePhases.stream().anyMatch(phase -> phase.aggregates != null)
        && resources.reducePhases.stream().allMatch(ReducePhase::canShareHashTable);
  }

  private Concurrency concurrency() {
    List<PhysicalOperator> operators = new ArrayList<>();
    for (PhysicalPlan plan : plans) {
      operators.addAll(PhysicalPlans.all(plan, PhysicalOperator.class));
    }
    return new ThreadSafety(conf)
        .concurrencyOf(resources.intermediateData.withoutDatasets(operators));
  }

  /** Whether the results of a task's subtasks, put in order, equal the result of the whole task. */
  private boolean isDivisible(PhysicalPlan phasePlan) {
    for (PhysicalOperator operator : phasePlan) {
      JobOutput output = resources.outputs.get(operator);
      if (operator instanceof POLimit
          || operator instanceof POCounter
          || operator instanceof POCollectedGroup
          || (output != null && !output.isDivisible())
          || (operator instanceof POSplit
              && !((POSplit) operator).getPlans().stream().allMatch(this::isDivisible))) {
        return false;
      }
    }
    return true;
  }
}
