package org.kettlepig.engine.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.JoinPackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.MultiQueryPackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.PODemux;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLimit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPackage;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPartialAgg;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.Packager;
import org.apache.pig.impl.io.PigNullableWritable;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.aggregate.BuiltInAggregates;
import org.kettlepig.engine.memory.ResourceBudget;
import org.kettlepig.engine.plan.JoinPlan;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.profile.SubtaskProfile.ShuffleOperators;
import org.kettlepig.engine.shuffle.Shuffle;
import org.kettlepig.engine.shuffle.ShuffleSpec;

/** One shuffle of a job and the operators after it. Pig may merge several into one job. */
final class ReducePhase {
  final Shuffle shuffle;

  /** The plan that the reducer feeds, and its first operator that the reducer does not replace. */
  final PhysicalPlan plan;

  final PhysicalOperator first;

  final ShuffleOperators operators;

  /** The FOREACH that flattens a join's bags. Pig has often folded it into the package. */
  final @Nullable POForEach join;

  /** What {@link JoinPlan#nullsForEmptyBags} says of that FOREACH. */
  final int @Nullable [] joinNulls;

  /** The algebraic functions, if the engine computes them itself. */
  final @Nullable BuiltInAggregates aggregates;

  /** Otherwise, the FOREACH that combines their partial results. */
  final @Nullable POForEach combiner;

  private ReducePhase(
      MapReduceOper job, POLocalRearrange rearrange, int reducers, ResourceBudget budget)
      throws IOException {
    Packager packager = packagerOf(job);
    PhysicalPlan combinePlan = job.combinePlan;
    boolean wrapped = false;
    if (packager instanceof MultiQueryPackager) {
      MultiQueryPackager shared = (MultiQueryPackager) packager;
      int number = numberOf(rearrange);
      packager = shared.getPackagers().get(number);
      wrapped = !shared.isSameMapKeyType() && shared.getIsKeyWrappedList().get(number);
      plan = branch(job.reducePlan, number);
      combinePlan = combinePlan.isEmpty() ? combinePlan : branch(combinePlan, number);
    } else {
      plan = job.reducePlan;
    }
    PhysicalOperator consumer = afterPackage(plan);
    ShuffleSpec spec = new ShuffleSpec(job, rearrange, packager, consumer, wrapped, reducers);
    shuffle = new Shuffle(spec, budget);
    boolean folded = packager instanceof JoinPackager;
    PhysicalOperator flatten = folded ? ((JoinPackager) packager).getForEach() : consumer;
    joinNulls =
        spec.hasBags() ? JoinPlan.nullsForEmptyBags(flatten, packager.getNumInputs()) : null;
    join = folded || joinNulls != null ? (POForEach) flatten : null;
    PhysicalOperator afterShuffle = spec.isOrder() ? PhysicalPlans.after(plan, consumer) : consumer;
    operators = new ShuffleOperators(rearrange, plan, afterShuffle);
    first = join == null || folded ? afterShuffle : PhysicalPlans.after(plan, consumer);
    if (spec.isCombined()) {
      aggregates = builtInAggregates(rearrange, plan, consumer);
    } else {
      aggregates = spec.isDistinct() ? BuiltInAggregates.NONE : null;
    }
    boolean combines = spec.isCombined() && aggregates == null && !combinePlan.isEmpty();
    combiner = combines ? (POForEach) afterPackage(combinePlan) : null;
  }

  static List<ReducePhase> of(MapReduceOper job, int reducers, ResourceBudget budget)
      throws IOException {
    List<ReducePhase> reducePhases = new ArrayList<>();
    List<POLocalRearrange> rearranges = PhysicalPlans.all(job.mapPlan, POLocalRearrange.class);
    rearranges.sort(Comparator.comparingInt(ReducePhase::numberOf));
    for (POLocalRearrange rearrange : rearranges) {
      if (numberOf(rearrange) == reducePhases.size()) {
        reducePhases.add(new ReducePhase(job, rearrange, reducers, budget));
      }
    }
    return reducePhases;
  }

  /** False if it has a hash table that must not outlive a subtask. */
  boolean canShareHashTable() {
    return aggregates == null || !(aggregates.hasDistinct() || shuffle.spec().keysDependOnTask());
  }

  /** The index of the reduce phase that a rearrange feeds. */
  static int numberOf(POLocalRearrange rearrange) {
    return rearrange.getIndex() < 0 ? rearrange.getIndex() & PigNullableWritable.idxSpace : 0;
  }

  private static Packager packagerOf(MapReduceOper job) {
    return ((POPackage) job.reducePlan.getRoots().get(0)).getPkgr();
  }

  private static PhysicalOperator afterPackage(PhysicalPlan plan) {
    PhysicalOperator root = plan.getRoots().get(0);
    return root instanceof POPackage ? PhysicalPlans.after(plan, root) : root;
  }

  private static PhysicalPlan branch(PhysicalPlan plan, int number) {
    return ((PODemux) PhysicalPlans.leaf(plan)).getPlans().get(number);
  }

  private static @Nullable BuiltInAggregates builtInAggregates(
      POLocalRearrange rearrange, PhysicalPlan plan, PhysicalOperator consumer) throws IOException {
    PhysicalOperator initial = rearrange.getInputs().get(0);
    if (initial instanceof POPartialAgg) {
      initial = initial.getInputs().get(0);
    }
    PhysicalOperator last =
        consumer instanceof POLimit ? PhysicalPlans.after(plan, consumer) : consumer;
    // Pig moves whatever follows a LIMIT to a later job. That job expects Pig's own partial
    // results.
    return last instanceof POForEach
        ? BuiltInAggregates.tryReplace((POForEach) initial, (POForEach) last).orElse(null)
        : null;
  }
}
