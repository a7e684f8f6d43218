package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.BinaryComparisonOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.BinaryExpressionOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POBinCond;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POCast;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POIsNull;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POMapLookUp;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.PONegative;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.PONot;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.PORelationToExprProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.Plans;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.FlattenStage;
import org.kettlepig.engine.stage.GenerateStage;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.text.Line;

/**
 * Compiles Pig's expression trees to closures. They evaluate the same operands in the same order as
 * Pig's operators, so that the same warnings are counted.
 */
final class Expressions {
  final Environment environment;

  /** If not null, columns are read from here, and the row that an expression gets is empty. */
  final @Nullable Line line;

  Expressions(Environment environment, @Nullable Line line) {
    this.environment = environment;
    this.line = line;
  }

  Expr compile(PhysicalPlan plan) throws NotCompilable, IOException {
    for (PhysicalOperator operator : plan) {
      if (Plans.successors(plan, operator).size() > 1) {
        throw new NotCompilable(operator);
      }
    }
    return compile(Plans.leaf(plan));
  }

  Expr[] compileAll(List<PhysicalPlan> plans) throws NotCompilable, IOException {
    Expr[] compiled = new Expr[plans.size()];
    for (int i = 0; i < compiled.length; i++) {
      compiled[i] = compile(plans.get(i));
    }
    return compiled;
  }

  /** What a FOREACH generates. */
  Expr[] items(POForEach forEach) throws NotCompilable, IOException {
    for (PhysicalPlan plan : forEach.getInputPlans()) {
      for (POUserFunc call : Plans.all(plan, POUserFunc.class)) {
        // A user's accumulator need not work through exec.
        if (forEach.isAccumulative() && !ThreadSafety.isPlainBuiltIn(call.getFunc().getClass())) {
          throw new NotCompilable(forEach);
        }
      }
    }
    return compileAll(forEach.getInputPlans());
  }

  static Stage forEach(POForEach forEach, Expr[] items, Stage next) {
    boolean flattens = forEach.getToBeFlattened().contains(true);
    return new GenerateStage(forEach, items, flattens ? new FlattenStage(forEach, next) : next);
  }

  Expr compile(PhysicalOperator operator) throws NotCompilable, IOException {
    if (operator instanceof PORelationToExprProject) {
      return NestedBlock.bag((PORelationToExprProject) operator, this);
    } else if (operator instanceof POProject) {
      return Projections.compile((POProject) operator, this);
    } else if (operator instanceof POCast) {
      return Casts.compile((POCast) operator, this);
    } else if (operator instanceof ConstantExpression) {
      Object value = ((ConstantExpression) operator).getValue();
      return row -> value;
    } else if (operator instanceof POUserFunc) {
      return Calls.compile((POUserFunc) operator, this);
    } else if (operator instanceof BinaryComparisonOperator) {
      BinaryComparisonOperator binary = (BinaryComparisonOperator) operator;
      return Conditions.binary(binary, compile(binary.getLhs()), compile(binary.getRhs()));
    } else if (operator instanceof BinaryExpressionOperator) {
      BinaryExpressionOperator binary = (BinaryExpressionOperator) operator;
      return Arithmetic.binary(binary, compile(binary.getLhs()), compile(binary.getRhs()));
    } else if (operator instanceof PONegative) {
      return Arithmetic.negative(operator, compile(((PONegative) operator).getExpr()));
    } else if (operator instanceof PONot) {
      return Conditions.not(compile(((PONot) operator).getExpr()));
    } else if (operator instanceof POIsNull) {
      Expr operand = compile(((POIsNull) operator).getExpr());
      return row -> operand.eval(row) == null;
    } else if (operator instanceof POBinCond) {
      POBinCond choice = (POBinCond) operator;
      return Conditions.choice(
          compile(choice.getCond()), compile(choice.getLhs()), compile(choice.getRhs()));
    } else if (operator instanceof POMapLookUp && !isBigNumber(operator.getResultType())) {
      return lookUp(compile(operator.getInputs().get(0)), ((POMapLookUp) operator).getLookUpKey());
    }
    throw new NotCompilable(operator);
  }

  /** Pig's own operator fails on a map of these. */
  private static boolean isBigNumber(byte type) {
    return type == DataType.BIGINTEGER || type == DataType.BIGDECIMAL;
  }

  private static Expr lookUp(Expr map, String key) {
    return row -> {
      Map<?, ?> entries = (Map<?, ?>) map.eval(row);
      return entries == null ? null : entries.get(key);
    };
  }

  /** Adapts an expression that needs the whole row. */
  Expr onWholeRow(Expr expression) {
    Line source = line;
    return source == null ? expression : nothing -> expression.eval(source.row());
  }
}
