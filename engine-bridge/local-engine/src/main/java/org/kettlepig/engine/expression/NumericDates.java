package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.builtin.ToDate2ARGS;
import org.apache.pig.builtin.ToDate3ARGS;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.stage.Expr;

/**
 * ToDate with a constant format of numbers, such as {@code yyyy-MM-dd HH:mm:ss}. A text that does
 * not fit the format exactly, or is no valid time, goes to Pig's function.
 */
final class NumericDates implements Expr {
  /** In the order of the arguments of DateTime's constructor. */
  private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS");

  private static final Pattern PART = Pattern.compile("([a-zA-Z])\\1*|'T'|[-/:., _]");

  /** For each character of a text, the index of its field. A separator stands for itself. */
  private final char[] layout;

  private final Expr pig;
  private final int[] fields = new int[FIELDS.size()];

  private NumericDates(char[] layout, Expr pig) {
    this.layout = layout;
    this.pig = pig;
  }

  /** Returns null for any other call. Both expressions take a row of the function's arguments. */
  static @Nullable Expr of(POUserFunc call, Expr pig) {
    Class<?> type = call.getFunc().getClass();
    List<PhysicalOperator> inputs = PhysicalPlans.inputs(call);
    if (inputs.size() != (type == ToDate2ARGS.class ? 2 : type == ToDate3ARGS.class ? 3 : -1)
        || inputs.stream().anyMatch(PhysicalPlans::isRange)
        || !(inputs.get(1) instanceof ConstantExpression)) {
      return null;
    }
    char[] layout = layoutOf(String.valueOf(((ConstantExpression) inputs.get(1)).getValue()));
    return layout == null ? null : new NumericDates(layout, pig);
  }

  /**
   * Returns null unless the format has a whole date and, for each part of a time, the larger parts.
   */
  private static char @Nullable [] layoutOf(String format) {
    StringBuilder layout = new StringBuilder();
    int seen = 0;
    Matcher part = PART.matcher(format);
    for (int at = 0; at < format.length(); at = part.end()) {
      if (!part.region(at, format.length()).lookingAt()) {
        return null;
      }
      int field = FIELDS.indexOf(part.group());
      if (part.group(1) == null) {
        layout.append(part.group().replace("'", ""));
      } else if (field < 0 || (seen & 1 << field) != 0) {
        return null;
      } else {
        seen |= 1 << field;
        layout.append(String.valueOf((char) field).repeat(part.group().length()));
      }
    }
    // One more than a row of ones is a single bit. Two quotes together mean a quote in the text.
    boolean whole = seen >= 0b111 && Integer.bitCount(seen + 1) == 1 && !format.contains("''");
    return whole ? layout.toString().toCharArray() : null;
  }

  @Override
  public @Nullable Object eval(Object[] arguments) throws IOException {
    DateTime date =
        arguments[0] instanceof String && read((String) arguments[0])
            ? dateOfFields(arguments)
            : null;
    return date == null ? pig.eval(arguments) : date;
  }

  private boolean read(String text) {
    if (text.length() != layout.length) {
      return false;
    }
    Arrays.fill(fields, 0);
    for (int i = 0; i < layout.length; i++) {
      char c = text.charAt(i);
      if (layout[i] < fields.length && c >= '0' && c <= '9') {
        fields[layout[i]] = fields[layout[i]] * 10 + c - '0';
      } else if (layout[i] < fields.length || c != layout[i]) {
        return false;
      }
    }
    return true;
  }

  private @Nullable DateTime dateOfFields(Object[] arguments) {
    try {
      DateTimeZone zone =
          arguments.length == 2
              ? DateTimeZone.getDefault()
              : DateTimeZone.forID((String) arguments[2]);
      return new DateTime(
          fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6], zone);
    } catch (IllegalArgumentException | ClassCastException reportedByPig) {
      return null;
    }
  }
}
