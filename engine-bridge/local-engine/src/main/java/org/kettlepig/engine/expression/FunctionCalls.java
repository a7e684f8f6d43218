package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.StringTokenizer;
import org.apache.pig.EvalFunc;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.builtin.Distinct;
import org.apache.pig.builtin.MonitoredUDF;
import org.apache.pig.builtin.TOKENIZE;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.builtin.IsFirstReduceOfKey;
import org.apache.pig.impl.builtin.ReadScalars;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.scripting.jython.JythonFunction;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.IdentityFunction;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.row.SpillingBag;
import org.kettlepig.engine.row.TaskMemory;
import org.kettlepig.engine.shuffle.RowSorter;
import org.kettlepig.engine.stage.BagCollector;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.Stage;

/** Calls of functions, built in or the user's. Each pipeline has its own instances. */
final class FunctionCalls {
  private static final int UDF_FAILED = 2078;
  static final String TOKEN_DELIMITERS = " \",()*";

  private FunctionCalls() {}

  static Expr compile(POUserFunc call, ExpressionCompiler compiler)
      throws NotCompilableException, IOException {
    Class<?> type = call.getFunc().getClass();
    if (type.isAnnotationPresent(MonitoredUDF.class) || call.needEndOfAllInputProcessing()) {
      throw new NotCompilableException(call);
    }
    ExpressionContext context = compiler.context;
    if (type == ReadScalars.class) {
      return scalar(call, context);
    } else if (type == IdentityFunction.class) {
      return compiler.compile(call.getInputs().get(0));
    } else if (!DataType.isUsableType(call.getResultType())
        || call.getResultType() == DataType.BYTE) {
      // Pig's operators fail on such a type, as they will on a cluster.
      throw new NotCompilableException(call);
    }
    Expr arguments = arguments(call, compiler);
    if (type == IsFirstReduceOfKey.class) {
      // A skewed join runs as an ordinary join, in which every key has one reducer. The argument is
      // still evaluated, because Pig assumes that the key has the first column's type and can fail
      // on it.
      return row -> arguments.eval(row) != null;
    }
    // Pig compiles a Jython file again for each instance, and the JIT would start again with it.
    EvalFunc<?> function =
        type == JythonFunction.class && context.sharedFunctions != null
            ? context.sharedFunctions.computeIfAbsent(call, FunctionCalls::instantiate)
            : instantiate(call);
    context.finishCallbacks.add(function::finish);
    String name = call.getFuncSpec().getClassName();
    if (type == TOKENIZE.class) {
      return row -> tokenize(name, function, (Tuple) arguments.eval(row), context.memory());
    }
    Expr onValues = values -> exec(name, function, RowArrays.tuple(values));
    Expr dates = NumericDates.of(call, onValues);
    if (dates != null || ResultCache.suits(call)) {
      Expr faster = dates != null ? dates : new ResultCache(onValues)::call;
      return row ->
          faster.eval(RowArrays.fields((Tuple) Objects.requireNonNull(arguments.eval(row))));
    }
    Expr result = row -> exec(name, function, (Tuple) arguments.eval(row));
    return type == Distinct.Final.class ? distinctByValue(result, context.memory()) : result;
  }

  /** Pig's final step of a nested DISTINCT uses hash codes, and so keeps both 1.5 and 1.50. */
  private static Expr distinctByValue(Expr bag, TaskMemory memory) {
    BagCollector collector = new BagCollector(memory);
    Stage distinct = RowSorter.distinct(memory, collector);
    return row -> {
      for (Tuple tuple : (DataBag) Objects.requireNonNull(bag.eval(row))) {
        distinct.accept(RowArrays.fields(tuple));
      }
      distinct.finish();
      return collector.take();
    };
  }

  /** Compiles the tuple of arguments. */
  private static Expr arguments(POUserFunc call, ExpressionCompiler compiler)
      throws NotCompilableException, IOException {
    List<PhysicalOperator> inputs = PhysicalPlans.inputs(call);
    if (inputs.isEmpty()) {
      // Pig gives the whole row to a function that is called without arguments.
      return compiler.onWholeRow(RowArrays::tuple);
    } else if (call.getFunc() instanceof Distinct.Initial) {
      Expr only = NestedRelations.onlyTuple(inputs.get(0), compiler);
      return row -> RowArrays.tupleOf(only.eval(row));
    }
    Expr[] arguments = new Expr[inputs.size()];
    boolean[] spread = new boolean[inputs.size()];
    boolean anySpread = false;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = compiler.compile(inputs.get(i));
      spread[i] =
          PhysicalPlans.isRange(inputs.get(i)) && inputs.get(i).getResultType() == DataType.TUPLE;
      anySpread |= spread[i];
    }
    if (!anySpread) {
      return row -> RowArrays.tuple(Expr.evalAll(arguments, row));
    }
    return row -> {
      Object[] values = Expr.evalAll(arguments, row);
      Object[][] parts = new Object[values.length][];
      for (int i = 0; i < values.length; i++) {
        parts[i] = spread[i] ? RowArrays.fields((Tuple) values[i]) : new Object[] {values[i]};
      }
      return RowArrays.tuple(RowArrays.concatenate(parts));
    };
  }

  private static EvalFunc<?> instantiate(POUserFunc call) {
    EvalFunc<?> function = (EvalFunc<?>) PigContext.instantiateFuncFromSpec(call.getFuncSpec());
    function.setUDFContextSignature(call.getSignature());
    Properties properties = UDFContext.getUDFContext().getUDFProperties(function.getClass());
    Object schema = properties.get("pig.evalfunc.inputschema." + call.getSignature());
    if (schema != null) {
      function.setInputSchema((Schema) schema);
    }
    function.setReporter(PhysicalOperator.getReporter());
    function.setPigLogger(PhysicalOperator.getPigLogger());
    return function;
  }

  private static @Nullable Object exec(String name, EvalFunc<?> function, @Nullable Tuple arguments)
      throws ExecException {
    try {
      return function.exec(arguments);
    } catch (IOException | IndexOutOfBoundsException e) {
      throw failure(name, e);
    } catch (RuntimeException e) {
      String call = "POUserFunc(" + function.getClass().getName() + ")";
      throw new ExecException("Exception while executing " + call + ": " + e, e);
    }
  }

  private static ExecException failure(String name, Exception cause) {
    if (cause instanceof ExecException) {
      return (ExecException) cause;
    }
    if (cause instanceof PigException && ((PigException) cause).getErrorCode() != 0) {
      int code = ((PigException) cause).getErrorCode();
      return new ExecException(cause.getMessage(), code, PigException.BUG, cause);
    }
    String kind = cause instanceof IndexOutOfBoundsException ? ", Out of bounds access" : "";
    String message = "Caught error from UDF: " + name + kind + " [" + cause.getMessage() + "]";
    return new ExecException(message, UDF_FAILED, PigException.BUG, cause);
  }

  /** Faster than Pig's TOKENIZE, which spends most of its time estimating its bag's size. */
  private static @Nullable Object tokenize(
      String name, EvalFunc<?> function, @Nullable Tuple arguments, TaskMemory memory)
      throws ExecException {
    Object[] values = arguments == null ? RowArrays.EMPTY : RowArrays.fields(arguments);
    Object delimiters = values.length == 2 ? values[1] : TOKEN_DELIMITERS;
    if (values.length == 0 || !(values[0] instanceof String && delimiters instanceof String)) {
      return exec(name, function, arguments);
    }
    SpillingBag tokens = memory.newBag();
    StringTokenizer words = new StringTokenizer((String) values[0], (String) delimiters);
    while (words.hasMoreTokens()) {
      tokens.addInMemory(RowArrays.tupleOf(words.nextToken()));
    }
    return tokens;
  }

  private static Expr scalar(POUserFunc call, ExpressionContext context) throws IOException {
    int column = DataType.toInteger(((ConstantExpression) call.getInputs().get(0)).getValue());
    List<Tuple> rows = context.scalars().rows(PhysicalPlans.scalarFile(call).orElseThrow());
    return row -> {
      if (rows.size() > 1) {
        throw new ExecException(
            "Scalar has more than one row in the output. 1st : "
                + rows.get(0)
                + ", 2nd :"
                + rows.get(1));
      }
      return rows.isEmpty() ? null : rows.get(0).get(column);
    };
  }
}
