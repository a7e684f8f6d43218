package org.kettlepig.engine.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POCounter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFilter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLimit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPartialAgg;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPreCombinerLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.PORank;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSplit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POUnion;
import org.apache.pig.data.DataType;
import org.kettlepig.engine.expression.ExpressionContext;
import org.kettlepig.engine.expression.OperatorCompiler;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.profile.SubtaskProfile;
import org.kettlepig.engine.row.TaskMemory;
import org.kettlepig.engine.shuffle.GroupRowBuilder;
import org.kettlepig.engine.shuffle.GroupRowBuilders;
import org.kettlepig.engine.shuffle.JoinRows;
import org.kettlepig.engine.shuffle.ShuffleSpec;
import org.kettlepig.engine.stage.BatchWriter;
import org.kettlepig.engine.stage.KeyExtractor;
import org.kettlepig.engine.stage.ReplicatedJoinStage;
import org.kettlepig.engine.stage.RowBatcher;
import org.kettlepig.engine.stage.SplitStage;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Subtask;

/** Builds the stages of one subtask from a plan that all threads share. */
final class PipelineBuilder {
  private final JobResources resources;
  private final Subtask subtask;
  private final SubtaskProfile profile;
  private final ExpressionContext context;
  private final OperatorCompiler operators;
  private final ShuffleInputs shuffleInputs;

  PipelineBuilder(JobResources resources, Subtask subtask) {
    this.profile = resources.profile.beginSubtask(resources.job, resources.counted);
    this.resources = resources;
    this.subtask = subtask;
    TaskMemory memory = subtask.memory();
    context =
        new ExpressionContext(
            memory,
            file -> resources.intermediateData.get(file).head(2, memory),
            resources.sharedFunctions,
            resources.statelessFunctions);
    operators = new OperatorCompiler(context);
    shuffleInputs = new ShuffleInputs(resources, subtask, operators);
  }

  /** The stages after a load. Pig's plans are not safe even to read from several threads. */
  Stage map(PhysicalPlan plan, POLoad load, boolean batches) throws IOException {
    synchronized (resources) {
      profile.startsAt(load);
      return countingJoinWarnings(plan, after(plan, load, batches && !hasLimit(plan)));
    }
  }

  /** The stages after a shuffle, and before them what makes their rows. */
  GroupRowBuilder reduce(ReducePhase phase) throws IOException {
    synchronized (resources) {
      profile.startsAt(phase.operators);
      TaskMemory memory = subtask.memory();
      ShuffleSpec spec = phase.shuffle.spec();
      if (phase.join != null) {
        return join(phase, phase.join);
      }
      boolean batches = (phase.aggregates != null || spec.isOrder()) && !hasLimit(phase.plan);
      Stage stage = afterShuffle(phase, from(phase.plan, phase.first, batches));
      return phase.aggregates == null
          ? GroupRowBuilders.of(spec, memory, stage)
          : phase.aggregates.rowBuilder(memory, stage);
    }
  }

  private Stage afterShuffle(ReducePhase phase, Stage first) {
    return countingJoinWarnings(phase.plan, profile.after(phase.operators, first));
  }

  private GroupRowBuilder join(ReducePhase phase, POForEach join) throws IOException {
    TaskMemory memory = subtask.memory();
    ShuffleSpec spec = phase.shuffle.spec();
    // A COGROUP that the script flattens has rows of its own to count.
    int[] nulls = profile.countsGroups(phase.operators) ? null : phase.joinNulls;
    boolean batches = nulls != null && !hasLimit(phase.plan);
    Stage rest =
        countingJoinWarnings(
            phase.plan, profile.after(join, from(phase.plan, phase.first, batches)));
    if (nulls == null) {
      Stage flatten = operators.filterOrForEach(join, false, unused -> rest);
      return GroupRowBuilders.of(spec, memory, profile.after(phase.operators, flatten));
    }
    BatchWriter rows = new BatchWriter(memory.budget(), rest);
    return new JoinRows(
        spec, nulls, memory, operators.filterOrForEach(join, false, unused -> rows), rows);
  }

  /** A batch would evaluate rows beyond a LIMIT, and count their warnings. */
  private static boolean hasLimit(PhysicalPlan plan) {
    return !PhysicalPlans.all(plan, POLimit.class).isEmpty();
  }

  List<ReplicatedJoinStage.Table> tables(POFRJoin join) throws IOException {
    List<ReplicatedJoinStage.Table> tables = new ArrayList<>();
    for (int i = 1; i < join.getReplFiles().length; i++) {
      ReplicatedJoinStage.Table table =
          new ReplicatedJoinStage.Table(operators.keyExtractor(join.getLRs()[i]));
      resources.intermediateData.get(join.getReplFiles()[i].getFileName()).readAll(subtask, table);
      tables.add(table);
    }
    return tables;
  }

  /** Called after the stages have finished. */
  void finishFunctions() {
    try (profile) {
      context.finishFunctions();
    }
  }

  /**
   * Pig builds the tables of every replicated join in a plan when the first row enters that plan,
   * even if no row reaches the join. The tables' warnings are counted at the same moment here.
   */
  private Stage countingJoinWarnings(PhysicalPlan plan, Stage first) {
    Stage stage = first;
    for (PhysicalOperator operator : plan) {
      ReplicatedInputs replicatedInputs = resources.replicatedInputs.get(operator);
      if (replicatedInputs != null) {
        stage = replicatedInputs.countingWarnings(subtask.task(), stage);
      }
    }
    return stage;
  }

  private Stage after(PhysicalPlan plan, PhysicalOperator operator, boolean batches)
      throws IOException {
    return profile.after(operator, from(plan, PhysicalPlans.after(plan, operator), batches));
  }

  private Stage from(PhysicalPlan plan, PhysicalOperator operator, boolean batches)
      throws IOException {
    if (operator instanceof POFilter || operator instanceof POForEach) {
      return profile.around(
          operator,
          operators.filterOrForEach(
              operator,
              batches,
              rest ->
                  batches && !rest && gainsFromBatches(plan, operator)
                      ? new RowBatcher(
                          new BatchWriter(subtask.memory().budget(), after(plan, operator, true)))
                      : after(plan, operator, rest)));
    } else if (operator instanceof POUnion || operator instanceof POPartialAgg) {
      return after(plan, operator, batches);
    }
    Stage stage = stageOf(plan, operator, batches);
    boolean shuffles =
        operator instanceof POLocalRearrange || operator instanceof POPreCombinerLocalRearrange;
    return shuffles
        ? profile.around(phaseAfter(plan, operator).operators, stage)
        : profile.around(operator, stage);
  }

  /**
   * Whether an operator's single rows should become batches again. Not if users' code follows,
   * since its calls must alternate with this operator's, row by row. Nor if the rows hold tuples,
   * bags or maps, since each such row would end its batch.
   */
  private static boolean gainsFromBatches(PhysicalPlan plan, PhysicalOperator operator) {
    if (operator instanceof POForEach) {
      POForEach forEach = (POForEach) operator;
      for (int i = 0; i < forEach.getInputPlans().size(); i++) {
        byte type = PhysicalPlans.leaf(forEach.getInputPlans().get(i)).getResultType();
        if (DataType.isComplex(type) && !forEach.getToBeFlattened().get(i)) {
          return false;
        }
      }
    }
    return ThreadSafety.callsOnlyBuiltIns(PhysicalPlans.allAfter(plan, operator));
  }

  /** The phase that the first rearrange from this operator on feeds. */
  private ReducePhase phaseAfter(PhysicalPlan plan, PhysicalOperator operator) {
    return operator instanceof POLocalRearrange
        ? resources.phaseOf((POLocalRearrange) operator)
        : phaseAfter(plan, PhysicalPlans.after(plan, operator));
  }

  private Stage stageOf(PhysicalPlan plan, PhysicalOperator operator, boolean batches)
      throws IOException {
    if (operator instanceof POStore) {
      return Objects.requireNonNull(resources.outputs.get(operator)).open(subtask);
    } else if (operator instanceof POSplit) {
      return split((POSplit) operator, batches);
    } else if (operator instanceof POLocalRearrange) {
      return shuffleInputs.rearrange((POLocalRearrange) operator);
    } else if (operator instanceof POPreCombinerLocalRearrange) {
      return shuffleInputs.aggregation(
          plan,
          (POPreCombinerLocalRearrange) operator,
          batched -> from(plan, PhysicalPlans.after(plan, operator), batched));
    } else if (operator instanceof POFRJoin) {
      return replicatedJoin(plan, (POFRJoin) operator, batches);
    }
    Stage next = after(plan, operator, false);
    if (operator instanceof POLimit) {
      return operators.limit((POLimit) operator, next);
    } else if (operator instanceof POCounter) {
      return resources.intermediateData.ranks.count((POCounter) operator, subtask.task(), next);
    } else if (operator instanceof PORank) {
      return resources.intermediateData.ranks.rank((PORank) operator, next);
    }
    return operators.usingPig(operator, next);
  }

  /** Users' code in two branches may share state, and so must be called in Pig's order. */
  private Stage split(POSplit split, boolean fromBatches) throws IOException {
    int withUsersCode = 0;
    for (PhysicalPlan branch : split.getPlans()) {
      List<PhysicalOperator> all = PhysicalPlans.all(branch, PhysicalOperator.class);
      withUsersCode += ThreadSafety.callsOnlyBuiltIns(all) ? 0 : 1;
    }
    boolean batches = fromBatches && withUsersCode <= 1;
    List<Stage> branches = new ArrayList<>();
    for (PhysicalPlan branch : split.getPlans()) {
      branches.add(countingJoinWarnings(branch, from(branch, branch.getRoots().get(0), batches)));
    }
    return new SplitStage(branches, batches);
  }

  private Stage replicatedJoin(PhysicalPlan plan, POFRJoin join, boolean fromBatches)
      throws IOException {
    List<ReplicatedJoinStage.Table> tables =
        Objects.requireNonNull(resources.replicatedInputs.get(join)).tables;
    KeyExtractor keys = operators.keyExtractor(join.getLRs()[0]);
    if (!fromBatches || !keys.takesBatches()) {
      return new ReplicatedJoinStage(join, keys, tables, after(plan, join, false));
    }
    BatchWriter rows = new BatchWriter(subtask.memory().budget(), after(plan, join, true));
    return new ReplicatedJoinStage(join, keys, tables, rows).onBatches(rows);
  }
}
