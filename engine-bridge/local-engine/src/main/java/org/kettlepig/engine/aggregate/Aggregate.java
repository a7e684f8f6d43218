package org.kettlepig.engine.aggregate;

import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.FuncSpec;
import org.apache.pig.PigException;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.PigContext;
import org.kettlepig.engine.plan.Plans;
import org.kettlepig.engine.row.Encoder;
import org.kettlepig.engine.stage.Warnings;
import org.kettlepig.engine.text.NumberParser;

/**
 * One call of a built-in algebraic function, worked out in two longs for each group: a value, and
 * the number of rows that counted. Its partial results are those of the function's own intermediate
 * step, so that Pig's final step can finish them.
 */
final class Aggregate {
  private enum Operation {
    COUNT,
    COUNT_STAR,
    SUM,
    AVG,
    MIN,
    MAX
  }

  private static final Pattern NAME =
      Pattern.compile(
          "org\\.apache\\.pig\\.builtin\\.(?:(Int|Long|Float|Double)(Sum|Avg|Min|Max)"
              + "|(COUNT|COUNT_STAR|SUM|AVG|MIN|MAX))");

  private static final Map<String, Byte> TYPES =
      Map.of(
          "Int", DataType.INTEGER,
          "Long", DataType.LONG,
          "Float", DataType.FLOAT,
          "Double", DataType.DOUBLE);

  private final Operation operation;
  private final byte type;
  private final POProject argument;

  /** The column, or -1 for the whole row, of which these functions look at the first field. */
  private final int column;

  private Aggregate(Operation operation, byte type, POProject argument, int column) {
    this.operation = operation;
    this.type = type;
    this.argument = argument;
    this.column = column;
  }

  /** Recognises the first step of a known function, applied to the bag or one of its columns. */
  static Optional<Aggregate> of(PhysicalPlan plan) throws IOException {
    PhysicalOperator call = Plans.leaf(plan);
    if (!(call instanceof POUserFunc) || Plans.inputs(call).size() != 1) {
      return Optional.empty();
    }
    FuncSpec function = Objects.requireNonNull(Plans.hidden(call, "origFSpec", FuncSpec.class));
    Matcher name = NAME.matcher(PigContext.resolveClassName(function.getClassName()).getName());
    PhysicalOperator argument = call.getInputs().get(0);
    if (!name.matches()
        || plan.size() > 3
        || argument.getClass() != POProject.class
        || Plans.isRange(argument)
        || ((POProject) argument).getColumns().size() != 1
        || argument.getResultType() != DataType.BAG) {
      return Optional.empty();
    }
    boolean typed = name.group(1) != null;
    return Optional.of(
        new Aggregate(
            Operation.valueOf(name.group(typed ? 2 : 3).toUpperCase(Locale.ROOT)),
            typed ? Objects.requireNonNull(TYPES.get(name.group(1))) : DataType.BYTEARRAY,
            (POProject) argument,
            plan.size() == 2 ? -1 : ((POProject) argument).getColumns().get(0)));
  }

  void add(Object[] row, long[] state, int at) throws ExecException {
    int field = Math.max(0, column);
    Object value = field < row.length ? row[field] : null;
    if (column >= row.length) {
      Warnings.missingField(argument);
    }
    if (operation == Operation.COUNT_STAR || (operation == Operation.COUNT && value != null)) {
      state[at + 1]++;
    } else if (value == null) {
      return;
    } else if (type == DataType.INTEGER || type == DataType.LONG) {
      addWhole(((Number) value).longValue(), state, at);
    } else if (type != DataType.BYTEARRAY) {
      addReal(((Number) value).doubleValue(), state, at);
    } else {
      addText((DataByteArray) value, state, at);
    }
  }

  private void addWhole(long value, long[] state, int at) {
    if (state[at + 1]++ == 0) {
      state[at] = value;
    } else if (operation == Operation.MIN) {
      state[at] = Math.min(state[at], value);
    } else if (operation == Operation.MAX) {
      state[at] = Math.max(state[at], value);
    } else {
      state[at] += value;
    }
  }

  private void addReal(double value, long[] state, int at) {
    boolean first = state[at + 1]++ == 0;
    double soFar = Double.longBitsToDouble(state[at]);
    double result;
    if (operation == Operation.MIN) {
      result = first ? value : Math.min(soFar, value);
    } else if (operation == Operation.MAX) {
      result = first ? value : Math.max(soFar, value);
    } else {
      result = soFar + value;
    }
    state[at] = Double.doubleToRawLongBits(result);
  }

  private void addText(DataByteArray text, long[] state, int at) throws ExecException {
    Double plain = NumberParser.toDouble(text.get(), 0, text.size());
    try {
      addReal(plain != null ? plain : Double.parseDouble(text.toString()), state, at);
    } catch (NumberFormatException e) {
      // AVG alone passes over text that is no number.
      if (operation != Operation.AVG) {
        throw new ExecException("Error executing an algebraic function", 2106, PigException.BUG, e);
      }
    }
  }

  void writePartial(long[] state, int at, Encoder out) throws IOException {
    long count = state[at + 1];
    out.rowHeader(operation == Operation.AVG ? 2 : 1);
    if (operation == Operation.COUNT || operation == Operation.COUNT_STAR) {
      out.longInteger(count);
      return;
    }
    out.value(count == 0 ? null : value(state[at]));
    if (operation == Operation.AVG) {
      out.longInteger(count);
    }
  }

  private Object value(long bits) {
    boolean keepsType = operation == Operation.MIN || operation == Operation.MAX;
    if (type == DataType.INTEGER && keepsType) {
      return (int) bits;
    } else if (type == DataType.INTEGER || type == DataType.LONG) {
      return bits;
    } else if (type == DataType.FLOAT && keepsType) {
      return (float) Double.longBitsToDouble(bits);
    }
    return Double.longBitsToDouble(bits);
  }
}
