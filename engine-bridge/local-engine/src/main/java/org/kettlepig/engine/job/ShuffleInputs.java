package org.kettlepig.engine.job;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPreCombinerLocalRearrange;
import org.apache.pig.data.DataType;
import org.apache.pig.data.SingleTupleBag;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.aggregate.AggregateTable;
import org.kettlepig.engine.aggregate.BuiltInAggregates;
import org.kettlepig.engine.aggregate.HashAggregation;
import org.kettlepig.engine.expression.OperatorCompiler;
import org.kettlepig.engine.pigcompat.PrivateFields;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.shuffle.RearrangeStage;
import org.kettlepig.engine.shuffle.RecordSorter;
import org.kettlepig.engine.shuffle.ShuffleSpec;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.GenerateStage;
import org.kettlepig.engine.stage.KeyExtractor;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Lane;
import org.kettlepig.engine.task.Subtask;

/** Builds the stages that put one subtask's rows into a shuffle, and divides memory among them. */
final class ShuffleInputs {
  private static final long MIN_SORT_BYTES = 12 << 20;
  private static final long MAX_SORT_BYTES = 256 << 20;

  private final JobResources resources;
  private final Subtask subtask;
  private final OperatorCompiler operators;

  ShuffleInputs(JobResources resources, Subtask subtask, OperatorCompiler operators) {
    this.resources = resources;
    this.subtask = subtask;
    this.operators = operators;
  }

  Stage rearrange(POLocalRearrange rearrange) throws IOException {
    ReducePhase phase = resources.phaseOf(rearrange);
    ShuffleSpec spec = phase.shuffle.spec();
    KeyExtractor keys = operators.keyExtractor(rearrange);
    if (spec.isDistinct()) {
      return hashAggregation(rearrange, keys, BuiltInAggregates.NONE, phase);
    }
    RearrangeStage stage =
        new RearrangeStage(rearrange, keys, secondaryKey(rearrange), spec, sorter(phase));
    POForEach combiner = phase.combiner;
    if (combiner == null) {
      return stage;
    }
    return RearrangeStage.combining(
        stage,
        spec,
        next -> operators.filterOrForEach(combiner, false, unused -> next),
        subtask,
        sortBytes(phase));
  }

  private @Nullable Expr secondaryKey(POLocalRearrange rearrange) throws IOException {
    List<PhysicalPlan> plans = PrivateFields.secondaryKeyPlans(rearrange);
    if (plans == null) {
      return null;
    }
    Expr key = operators.key(plans);
    boolean tuple = PhysicalPlans.leaf(plans.get(0)).getResultType() == DataType.TUPLE;
    return tuple ? row -> Objects.requireNonNullElse(key.eval(row), RowArrays.tupleOf(null)) : key;
  }

  /**
   * Replaces Pig's map-side plan for a combiner: an operator that makes the key and a bag of one
   * row, a FOREACH with the functions' initial steps, and a rearrange.
   *
   * @param pigsSteps the last two, for functions that the engine does not implement
   */
  Stage aggregation(
      PhysicalPlan plan, POPreCombinerLocalRearrange start, OperatorCompiler.Downstream pigsSteps)
      throws IOException {
    POForEach initial = (POForEach) PhysicalPlans.after(plan, start);
    POLocalRearrange rearrange = (POLocalRearrange) PhysicalPlans.leaf(plan);
    ReducePhase phase = resources.phaseOf(rearrange);
    if (phase.aggregates == null) {
      Expr key = operators.key(start.getPlans());
      Expr[] items = {key, row -> new SingleTupleBag(RowArrays.tuple(row))};
      return new GenerateStage(initial, items, pigsSteps.build(false));
    }
    KeyExtractor keys = operators.keyExtractor(rearrange, start.getPlans());
    return hashAggregation(initial, keys, phase.aggregates, phase);
  }

  private Stage hashAggregation(
      PhysicalOperator operator, KeyExtractor keys, BuiltInAggregates functions, ReducePhase phase)
      throws IOException {
    Lane.Factory<AggregateTable> table =
        () -> new AggregateTable(functions, operators, sorter(phase), bytesPerBuffer(phase));
    return new HashAggregation(
        operator, keys, subtask.lane().shared(operator, AggregateTable.class, table));
  }

  private RecordSorter sorter(ReducePhase phase) {
    return new RecordSorter(phase.shuffle, subtask, sortBytes(phase));
  }

  /** A small buffer fits in the CPU cache, but a large input must not produce too many runs. */
  private long sortBytes(ReducePhase phase) {
    long preferred = Math.max(MIN_SORT_BYTES, Math.min(MAX_SORT_BYTES, resources.inputBytes / 64));
    return Math.min(preferred, bytesPerBuffer(phase));
  }

  /**
   * A reduce phase may need two buffers: one for combining, and one for sorting the results. Pig's
   * own combiner also needs memory for the rows as objects. Hash tables get a smaller share,
   * because there is one more lane than threads.
   */
  private long bytesPerBuffer(ReducePhase phase) {
    int buffers = phase.combiner != null ? 6 : phase.aggregates != null ? 3 : 2;
    return subtask.memory().budget().workingBytes() / buffers / resources.reducePhases.size();
  }
}
