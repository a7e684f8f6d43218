package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ExpressionOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFilter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.builtin.TOKENIZE;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.stage.BatchExpr;
import org.kettlepig.engine.stage.BatchFlattenStage;
import org.kettlepig.engine.stage.BatchStage;
import org.kettlepig.engine.stage.ColumnExpr;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.stage.TokenizeStage;

/** Compiles a FILTER or FOREACH whose input comes in batches. */
final class BatchCompiler {
  private final ExpressionContext context;
  private final ColumnCompiler columns;

  BatchCompiler(ExpressionContext context) {
    this.context = context;
    this.columns = new ColumnCompiler(context);
  }

  Stage filter(POFilter filter, OperatorCompiler.Downstream downstream)
      throws NotCompilableException, IOException {
    ColumnExpr condition = columns.compile(compilable(List.of(filter.getPlan())).get(0));
    return new BatchStage(filter, BatchStage.filter(condition), downstream.build(true));
  }

  BatchExpr items(List<PhysicalPlan> plans) throws NotCompilableException, IOException {
    return columns.compileAll(compilable(plans));
  }

  private List<PhysicalOperator> compilable(List<PhysicalPlan> plans)
      throws NotCompilableException {
    List<PhysicalOperator> trees = new ArrayList<>();
    for (PhysicalPlan plan : plans) {
      PhysicalOperator tree = ExpressionCompiler.tree(plan);
      if (!columns.canCompile(tree)) {
        throw new NotCompilableException(tree);
      }
      trees.add(tree);
    }
    return trees;
  }

  /**
   * Computes what it can as columns. The rest, such as a function with state, then runs row by row.
   */
  Stage forEach(POForEach forEach, OperatorCompiler.Downstream downstream)
      throws NotCompilableException, IOException {
    List<PhysicalOperator> items = new ArrayList<>();
    List<PhysicalOperator> computed = new ArrayList<>();
    for (PhysicalPlan plan : forEach.getInputPlans()) {
      PhysicalOperator item = ExpressionCompiler.tree(plan);
      items.add(item);
      collect(item, computed);
    }
    BatchExpr step = columns.compileAll(computed);
    return new BatchStage(forEach, step, rest(forEach, items, computed, downstream));
  }

  /** Finds the largest parts that can be columns and that Pig evaluates for every row. */
  private void collect(PhysicalOperator operator, List<PhysicalOperator> computed)
      throws NotCompilableException {
    if (columns.canCompile(operator)) {
      computed.add(operator);
      return;
    }
    List<PhysicalOperator> operands = ColumnCompiler.operands(operator);
    if (operands.isEmpty()
        || !(operator instanceof ExpressionOperator)
        || mayChangeOperand(operator)) {
      throw new NotCompilableException(operator);
    }
    for (int i = 0; i < operands.size(); i++) {
      if (i == 0 || !(operands.get(i) instanceof ConstantExpression)) {
        if (i > 0 && !ColumnCompiler.isStrict(operator)) {
          throw new NotCompilableException(operator);
        }
        collect(operands.get(i), computed);
      }
    }
  }

  /** The items after such a function see the change, so they cannot be computed before it. */
  private static boolean mayChangeOperand(PhysicalOperator operator) {
    return operator instanceof POUserFunc
        && !ThreadSafety.callsOnlyBuiltIns(List.of(operator))
        && ColumnCompiler.hasMutableOperand(operator);
  }

  private Stage rest(
      POForEach forEach,
      List<PhysicalOperator> items,
      List<PhysicalOperator> computed,
      OperatorCompiler.Downstream downstream)
      throws NotCompilableException, IOException {
    List<Boolean> flattened = forEach.getToBeFlattened();
    int first = flattened.indexOf(true);
    if (computed.equals(items)) {
      Stage next = downstream.build(true);
      return first < 0 ? next : new BatchFlattenStage(forEach, context.memory().budget(), next);
    }
    Expr[] onRows = new ExpressionCompiler(context, computed).items(forEach);
    if (first >= 0 && first == flattened.lastIndexOf(true)) {
      String delimiters = delimitersOf(items.get(first));
      if (delimiters != null) {
        List<PhysicalOperator> withText = new ArrayList<>(items);
        withText.set(first, items.get(first).getInputs().get(0));
        if (computed.equals(withText)) {
          return new TokenizeStage(
              forEach, first, onRows[first], delimiters, downstream.build(true));
        }
      }
    }
    return ExpressionCompiler.forEach(forEach, onRows, downstream.build(false));
  }

  /** Returns null unless the item is a TOKENIZE with constant ASCII delimiters. */
  private static @Nullable String delimitersOf(PhysicalOperator item) {
    if (!(item instanceof POUserFunc)
        || ((POUserFunc) item).getFunc().getClass() != TOKENIZE.class) {
      return null;
    }
    List<PhysicalOperator> arguments = item.getInputs();
    if (arguments.size() == 1) {
      return FunctionCalls.TOKEN_DELIMITERS;
    }
    Object value =
        arguments.size() == 2 && arguments.get(1) instanceof ConstantExpression
            ? ((ConstantExpression) arguments.get(1)).getValue()
            : null;
    return value instanceof String && ((String) value).chars().allMatch(c -> c < 0x80)
        ? (String) value
        : null;
  }
}
