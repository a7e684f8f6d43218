package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.BinaryComparisonOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.BinaryExpressionOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ExpressionOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POAnd;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POBinCond;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POCast;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POIsNull;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.PONot;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POOr;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.UnaryExpressionOperator;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.IdentityFunction;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.stage.BatchExpr;
import org.kettlepig.engine.stage.ColumnExpr;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.FieldAccess;

/**
 * Compiles expressions for batches. Each operand is evaluated for the same rows as in Pig, so the
 * same warnings are counted. Only the order differs, and so users' code is called from here only if
 * it keeps no state.
 */
final class ColumnCompiler {
  private final ExpressionContext context;

  ColumnCompiler(ExpressionContext context) {
    this.context = context;
  }

  /** The operator's operands, in the order of their evaluation. */
  static List<PhysicalOperator> operands(PhysicalOperator operator) {
    if (operator instanceof BinaryExpressionOperator) {
      BinaryExpressionOperator binary = (BinaryExpressionOperator) operator;
      return List.of(binary.getLhs(), binary.getRhs());
    } else if (operator instanceof UnaryExpressionOperator) {
      return List.of(((UnaryExpressionOperator) operator).getExpr());
    } else if (operator instanceof POBinCond) {
      POBinCond ternary = (POBinCond) operator;
      return List.of(ternary.getCond(), ternary.getLhs(), ternary.getRhs());
    }
    return PhysicalPlans.inputs(operator);
  }

  /** Whether the operator evaluates all its operands, whatever the value of the first. */
  static boolean isStrict(PhysicalOperator operator) {
    return !(operator instanceof POAnd
        || operator instanceof POOr
        || operator instanceof POBinCond
        || isArithmetic(operator));
  }

  private static boolean isArithmetic(PhysicalOperator operator) {
    return operator instanceof BinaryExpressionOperator
        && !(operator instanceof BinaryComparisonOperator);
  }

  boolean canCompile(PhysicalOperator operator) {
    byte type = operator.getResultType();
    List<PhysicalOperator> operands = operands(operator);
    if (!(operator instanceof ExpressionOperator) || type == DataType.BAG) {
      return false;
    } else if (operator instanceof POProject) {
      POProject project = (POProject) operator;
      if (project.getClass() != POProject.class
          || project.isProjectToEnd()
          || project.isOverloaded()
          || project.getColumns().size() != 1) {
        return false;
      }
    } else if (operator instanceof POUserFunc && (operands.isEmpty() || !DataType.isAtomic(type))) {
      // One takes the whole row, and the other may use its result again for the next row.
      return false;
    }
    return (ThreadSafety.callsOnlyBuiltIns(List.of(operator)) || suitsColumn(operator))
        && operands.stream().allMatch(this::canCompile);
  }

  /**
   * Whether a user's function can be called for a whole batch. Its results must have a fixed size,
   * since a batch of long texts might not fit in memory.
   */
  private boolean suitsColumn(PhysicalOperator call) {
    byte type = call.getResultType();
    return context.statelessFunctions
        && call instanceof POUserFunc
        && (Casts.NUMBERS.containsKey(type)
            || type == DataType.BOOLEAN
            || type == DataType.DATETIME)
        && !hasMutableOperand(call);
  }

  static boolean hasMutableOperand(PhysicalOperator operator) {
    return operands(operator).stream().anyMatch(operand -> isMutable(operand.getResultType()));
  }

  private static boolean isMutable(byte type) {
    return type == DataType.BYTEARRAY || DataType.isComplex(type);
  }

  BatchExpr compileAll(List<PhysicalOperator> operators)
      throws NotCompilableException, IOException {
    return BatchExpr.of(compileEach(operators));
  }

  private List<ColumnExpr> compileEach(List<PhysicalOperator> operators)
      throws NotCompilableException, IOException {
    List<ColumnExpr> compiled = new ArrayList<>();
    for (PhysicalOperator operator : operators) {
      compiled.add(compile(operator));
    }
    return compiled;
  }

  /** The operator must have passed {@link #canCompile}. */
  ColumnExpr compile(PhysicalOperator operator) throws NotCompilableException, IOException {
    List<PhysicalOperator> inputs = operands(operator);
    if (operator instanceof ConstantExpression) {
      return constant(((ConstantExpression) operator).getValue());
    } else if (operator instanceof POProject && inputs.isEmpty()) {
      return field((POProject) operator);
    } else if (operator instanceof POUserFunc
        && ((POUserFunc) operator).getFunc() instanceof IdentityFunction) {
      return compile(inputs.get(0));
    }
    List<ColumnExpr> operands = compileEach(inputs);
    if (operator instanceof POAnd || operator instanceof POOr) {
      return ColumnConditions.connective(
          operator instanceof POOr, operands.get(0), operands.get(1));
    } else if (operator instanceof POBinCond) {
      return ColumnConditions.ternary(operands.get(0), operands.get(1), operands.get(2));
    } else if (operator instanceof PONot) {
      return ColumnConditions.not(operands.get(0));
    } else if (operator instanceof POIsNull) {
      return ColumnConditions.isNull(operands.get(0));
    }
    Expr onRows = new ExpressionCompiler(context, inputs).compile(operator);
    RowFallback fallback = new RowFallback(onRows, inputs.size());
    if (onRows instanceof Matches) {
      return new ColumnMatches((Matches) onRows, operands, fallback);
    } else if (operator instanceof POCast) {
      return ColumnCast.of((POCast) operator, operands.get(0), fallback);
    } else if (operator instanceof POUserFunc) {
      return ColumnTextFunctions.of((POUserFunc) operator, operands, fallback);
    } else if (isArithmetic(operator)) {
      return new ColumnArithmetic(operator, operands.get(0), operands.get(1), fallback);
    }
    Integer outcomes = Conditions.TRUE_WHEN.get(operator.getClass());
    return outcomes == null
        ? fallback.forEachRow(operands)
        : ColumnConditions.comparison(outcomes, operands.get(0), operands.get(1), fallback);
  }

  private static ColumnExpr constant(@Nullable Object value) {
    BatchColumn one = new BatchColumn().reset(1);
    one.setEncoded(0, value);
    if (value instanceof DataByteArray && ((DataByteArray) value).get() != null) {
      byte[] bytes = ((DataByteArray) value).get();
      one.setBytes(0, DataType.BYTEARRAY, bytes, 0, bytes.length);
    }
    BatchColumn repeated = new BatchColumn();
    return batch -> {
      if (repeated.types.length < batch.size()) {
        int size = repeated.reset(batch.size()).types.length;
        repeated.gather(one, new int[size], size);
      }
      return repeated;
    };
  }

  private static ColumnExpr field(POProject project) throws ExecException {
    FieldAccess field = new FieldAccess(project.getColumn(), project);
    if (project.getResultType() != DataType.TUPLE) {
      return field;
    }
    return batch -> {
      BatchColumn tuples = field.eval(batch);
      for (int i = 0; i < batch.count; i++) {
        if (tuples.types[batch.rows[i]] != DataType.TUPLE) {
          asTuple(tuples.get(batch.rows[i]));
        }
      }
      return tuples;
    };
  }

  /** As in Pig, any other value fails the job. */
  private static @Nullable Tuple asTuple(@Nullable Object value) {
    return (Tuple) value;
  }
}
