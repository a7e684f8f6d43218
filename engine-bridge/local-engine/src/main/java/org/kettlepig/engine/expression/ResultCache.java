package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.builtin.ToDate2ARGS;
import org.apache.pig.builtin.ToDate3ARGS;
import org.apache.pig.builtin.ToDateISO;
import org.apache.pig.builtin.ToString;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.stage.Expr;

/** Remembers recent results of parsing or formatting a date, since most data has few days. */
final class ResultCache {
  /** These are costly and never warn, and neither their arguments nor their results can change. */
  private static final Set<Class<?>> FUNCTIONS =
      Set.of(ToDateISO.class, ToDate2ARGS.class, ToDate3ARGS.class, ToString.class);

  private static final int MAX_RESULTS = 1 << 13;

  private final Expr call;
  private final Map<Object, Object> results = new HashMap<>();

  /** {@code call} takes a row of the function's arguments. */
  ResultCache(Expr call) {
    this.call = call;
  }

  /** Whether the call's result depends on its first argument alone, and is worth keeping. */
  static boolean suits(POUserFunc call) {
    List<PhysicalOperator> inputs = PhysicalPlans.inputs(call);
    return FUNCTIONS.contains(call.getFunc().getClass())
        && !inputs.isEmpty()
        && !PhysicalPlans.isRange(inputs.get(0))
        && inputs.stream().skip(1).allMatch(ConstantExpression.class::isInstance);
  }

  @Nullable Object call(Object[] values) throws IOException {
    Object argument = values[0];
    if (!(argument instanceof String || argument instanceof DateTime)) {
      return call.eval(values);
    }
    Object result = results.get(argument);
    if (result == null) {
      if (results.size() == MAX_RESULTS) {
        results.clear();
      }
      result = call.eval(values);
      results.put(argument, result);
    }
    return result;
  }
}
