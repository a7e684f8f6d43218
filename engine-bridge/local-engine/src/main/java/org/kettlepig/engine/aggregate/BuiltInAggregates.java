package org.kettlepig.engine.aggregate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.FuncSpec;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.builtin.Distinct;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.expression.OperatorCompiler;
import org.kettlepig.engine.pigcompat.PrivateFields;
import org.kettlepig.engine.plan.IdentityFunction;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.row.RowDecoder;
import org.kettlepig.engine.row.TaskMemory;
import org.kettlepig.engine.shuffle.GroupKey;
import org.kettlepig.engine.shuffle.GroupRowBuilder;
import org.kettlepig.engine.stage.BatchWriter;
import org.kettlepig.engine.stage.FieldAccess;
import org.kettlepig.engine.stage.Stage;

/**
 * The algebraic functions of one GROUP, when the engine implements all of them. The engine then
 * computes them itself, and the reduce plan receives their results instead of bags.
 */
public final class BuiltInAggregates {
  /** No functions, for DISTINCT, whose rows are its keys. */
  public static final BuiltInAggregates NONE = new BuiltInAggregates(List.of(), false);

  private static final Pattern NAME =
      Pattern.compile(
          "org\\.apache\\.pig\\.builtin\\.(?:(Int|Long|Float|Double|String)(Sum|Avg|Min|Max)"
              + "|(COUNT|COUNT_STAR|SUM|AVG|MIN|MAX))");

  private static final Map<String, Byte> TYPES =
      Map.of(
          "Int", DataType.INTEGER,
          "Long", DataType.LONG,
          "Float", DataType.FLOAT,
          "Double", DataType.DOUBLE,
          "String", DataType.CHARARRAY);

  private interface Factory {
    /**
     * {@code operators} compiles the argument. It is null where only partial results are merged.
     */
    Aggregate create(@Nullable OperatorCompiler operators, TaskMemory memory) throws IOException;
  }

  private final List<Factory> factories;
  private final boolean hasDistinct;

  private BuiltInAggregates(List<Factory> factories, boolean hasDistinct) {
    this.hasDistinct = hasDistinct;
    this.factories = factories;
  }

  /**
   * If the engine implements all the functions, changes the reduce plan to expect their results.
   *
   * @param initialStep the FOREACH that generates the key and the functions' initial steps
   * @param finalStep the FOREACH that calls their final steps
   */
  public static Optional<BuiltInAggregates> tryReplace(POForEach initialStep, POForEach finalStep)
      throws IOException {
    List<PhysicalPlan> plans = initialStep.getInputPlans();
    List<Factory> factories = new ArrayList<>();
    boolean hasDistinct = false;
    for (PhysicalPlan plan : plans.subList(1, plans.size())) {
      Factory call = factoryFor(plan);
      if (call == null) {
        return Optional.empty();
      }
      factories.add(call);
      hasDistinct |= functionOf(PhysicalPlans.leaf(plan)) == Distinct.class;
    }
    for (PhysicalPlan plan : finalStep.getInputPlans()) {
      for (PhysicalOperator root : plan.getRoots()) {
        if (root instanceof POProject && ((POProject) root).getColumn() > 0) {
          POUserFunc step = (POUserFunc) PhysicalPlans.after(plan, root);
          root.setResultType(step.getResultType());
          step.setFuncSpec(new FuncSpec(IdentityFunction.class.getName()));
        }
      }
    }
    return Optional.of(new BuiltInAggregates(factories, hasDistinct));
  }

  /** Whether one is a nested DISTINCT, which uses the expressions and the memory of its subtask. */
  public boolean hasDistinct() {
    return hasDistinct;
  }

  private static Class<?> functionOf(PhysicalOperator call) throws IOException {
    return PigContext.resolveClassName(
        PrivateFields.originalFunction((POUserFunc) call).getClassName());
  }

  private static @Nullable Factory factoryFor(PhysicalPlan plan) throws IOException {
    PhysicalOperator call = PhysicalPlans.leaf(plan);
    if (PhysicalPlans.inputs(call).size() != 1 || plan.size() > 3) {
      return null;
    }
    Class<?> function = functionOf(call);
    PhysicalOperator argument = call.getInputs().get(0);
    if (function == Distinct.class) {
      return distinct(argument, plan.size() == 2);
    }
    Matcher name = NAME.matcher(function.getName());
    if (!name.matches()
        || argument.getClass() != POProject.class
        || PhysicalPlans.isRange(argument)
        || ((POProject) argument).getColumns().size() != 1
        || argument.getResultType() != DataType.BAG) {
      return null;
    }
    boolean typed = name.group(1) != null;
    AggregateKind kind = AggregateKind.valueOf(name.group(typed ? 2 : 3).toUpperCase(Locale.ROOT));
    byte type = typed ? Objects.requireNonNull(TYPES.get(name.group(1))) : DataType.BYTEARRAY;
    POProject bag = (POProject) argument;
    boolean wholeRows = plan.size() == 2;
    return (operators, memory) -> {
      FieldAccess value = firstField(bag, wholeRows);
      if (kind == AggregateKind.COUNT || kind == AggregateKind.COUNT_STAR) {
        return new CountAggregate(kind, value);
      }
      return type == DataType.CHARARRAY
          ? new TextMinMaxAggregate(kind, value)
          : new NumberAggregate(kind, type, value);
    };
  }

  /** These functions look at the first field of each tuple in their bag. */
  private static FieldAccess firstField(POProject bag, boolean wholeRows) throws ExecException {
    return wholeRows ? new FieldAccess(0, null) : new FieldAccess(bag.getColumn(), bag);
  }

  private static @Nullable Factory distinct(PhysicalOperator relation, boolean wholeRows) {
    if (wholeRows) {
      return (operators, memory) -> new DistinctAggregate(RowArrays::tuple, batch -> batch, memory);
    }
    if (!(relation instanceof POForEach) || PhysicalPlans.flattens(relation)) {
      return null;
    }
    List<PhysicalPlan> items = ((POForEach) relation).getInputPlans();
    return (operators, memory) ->
        operators == null
            ? new DistinctAggregate(RowArrays::tuple, null, memory)
            : new DistinctAggregate(operators.tuple(items), operators.columns(items), memory);
  }

  Aggregate[] create(@Nullable OperatorCompiler operators, TaskMemory memory) throws IOException {
    Aggregate[] created = new Aggregate[factories.size()];
    for (int i = 0; i < created.length; i++) {
      created[i] = factories.get(i).create(operators, memory);
    }
    return created;
  }

  /** Makes the reduce plan's rows: the key and each function's result. */
  public GroupRowBuilder rowBuilder(TaskMemory memory, Stage next) throws IOException {
    Aggregate[] aggregates = create(null, memory);
    long[] state = new long[aggregates.length * Aggregate.STATE_LONGS];
    BatchWriter rows = new BatchWriter(memory.budget(), next);
    return new GroupRowBuilder() {
      private long bytes;

      @Override
      public void add(int input, RowDecoder partials, int end) throws IOException {
        bytes += end - partials.position();
        for (int i = 0; i < aggregates.length; i++) {
          aggregates[i].mergePartial(partials, state, i * Aggregate.STATE_LONGS);
        }
      }

      @Override
      public boolean end(GroupKey key) throws IOException {
        int row = rows.addRow(aggregates.length + 1, bytes + key.length());
        key.copyTo(rows.column(0), row);
        for (int i = 0; i < aggregates.length; i++) {
          rows.column(i + 1).set(row, aggregates[i].result(state, i * Aggregate.STATE_LONGS));
          aggregates[i].clear();
        }
        Arrays.fill(state, 0);
        bytes = 0;
        return rows.wantsRows();
      }

      @Override
      public void finish() throws IOException {
        rows.finish();
      }
    };
  }
}
