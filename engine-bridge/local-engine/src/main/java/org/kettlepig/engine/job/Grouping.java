package org.kettlepig.engine.job;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.JoinPackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.MultiQueryPackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.PODemux;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPackage;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.Packager;
import org.apache.pig.impl.io.PigNullableWritable;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.memory.Budget;
import org.kettlepig.engine.plan.Plans;
import org.kettlepig.engine.shuffle.Layout;
import org.kettlepig.engine.shuffle.Shuffle;

/** One shuffle of a job and the operators after it. Pig may merge several into one job. */
final class Grouping {
  final Shuffle shuffle;

  /** The plan that the reducer feeds, and its first operator after the package. */
  final PhysicalPlan plan;

  final PhysicalOperator first;

  /** The FOREACH that Pig has folded into a join's package. */
  final @Nullable POForEach join;

  /** The FOREACH that combines partial results. */
  final @Nullable POForEach combiner;

  private Grouping(
      Shuffle shuffle, Packager packager, PhysicalPlan plan, @Nullable PhysicalPlan combinePlan) {
    this.shuffle = shuffle;
    this.plan = plan;
    PhysicalOperator after = afterPackage(plan);
    first = shuffle.layout().isOrder() ? Plans.successors(plan, after).get(0) : after;
    join = packager instanceof JoinPackager ? ((JoinPackager) packager).getForEach() : null;
    boolean combines = shuffle.layout().isCombined() && combinePlan != null;
    combiner = combines ? (POForEach) afterPackage(Objects.requireNonNull(combinePlan)) : null;
  }

  private static PhysicalOperator afterPackage(PhysicalPlan plan) {
    PhysicalOperator root = plan.getRoots().get(0);
    return root instanceof POPackage ? Plans.successors(plan, root).get(0) : root;
  }

  static List<Grouping> of(MapReduceOper job, int reducers, Budget budget) {
    if (job.reducePlan.isEmpty()) {
      return List.of();
    }
    Packager packager = ((POPackage) job.reducePlan.getRoots().get(0)).getPkgr();
    List<POLocalRearrange> rearranges = Plans.all(job.mapPlan, POLocalRearrange.class);
    boolean combines = !job.combinePlan.isEmpty();
    if (!(packager instanceof MultiQueryPackager)) {
      Layout layout = new Layout(job, rearranges.get(0), packager, false, reducers);
      return List.of(
          new Grouping(
              new Shuffle(layout, budget),
              packager,
              job.reducePlan,
              combines ? job.combinePlan : null));
    }
    MultiQueryPackager shared = (MultiQueryPackager) packager;
    rearranges.sort(Comparator.comparingInt(Grouping::numberOf));
    List<Grouping> groupings = new ArrayList<>();
    for (int i = 0; i < rearranges.size(); i++) {
      Packager own = shared.getPackagers().get(i);
      boolean wrapped = !shared.isSameMapKeyType() && shared.getIsKeyWrappedList().get(i);
      Layout layout = new Layout(job, rearranges.get(i), own, wrapped, reducers);
      groupings.add(
          new Grouping(
              new Shuffle(layout, budget),
              own,
              branch(job.reducePlan, i),
              combines ? branch(job.combinePlan, i) : null));
    }
    return groupings;
  }

  private static PhysicalPlan branch(PhysicalPlan plan, int number) {
    return ((PODemux) Plans.leaf(plan)).getPlans().get(number);
  }

  /** Which of its job's groupings a rearrange feeds. */
  static int numberOf(POLocalRearrange rearrange) {
    return rearrange.getIndex() < 0 ? rearrange.getIndex() & PigNullableWritable.idxSpace : 0;
  }
}
