package org.kettlepig.engine.expression;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import org.apache.pig.LoadCaster;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POCast;
import org.apache.pig.builtin.TextLoader;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.PrivateFields;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.text.NumberParser;

/**
 * Compiles casts. The engine does the common ones; unusual or malformed values go to Pig's
 * operator.
 */
final class Casts {
  /** Converts well-formed text, and returns null for any other. */
  private interface Parser {
    @Nullable Object parse(byte[] bytes, int start, int end);
  }

  static final Map<Byte, Class<?>> NUMBERS =
      Map.of(
          DataType.INTEGER,
          Integer.class,
          DataType.LONG,
          Long.class,
          DataType.FLOAT,
          Float.class,
          DataType.DOUBLE,
          Double.class);
  private static final byte[] TRUE = {'t', 'r', 'u', 'e'};
  private static final byte[] FALSE = {'f', 'a', 'l', 's', 'e'};

  private final POCast cast;
  private final PhysicalOperator input;
  private @Nullable PigOperatorCall pig;

  private Casts(POCast cast) {
    this.cast = cast;
    this.input = cast.getInputs().get(0);
  }

  static Expr compile(POCast cast, ExpressionCompiler compiler)
      throws NotCompilableException, IOException {
    Casts casts = new Casts(cast);
    Expr operand = compiler.compile(casts.input);
    if (changesNothing(cast)) {
      return operand;
    }
    Parser parser = parser(cast.getResultType());
    if (parser != null && readsUtf8(cast)) {
      return casts.ofBytes(operand, parser);
    }
    return parser != null && parsesChararray(cast)
        ? casts.ofChararray(operand, parser)
        : casts.ofValue(operand);
  }

  /** Whether it makes a number of a chararray. */
  static boolean parsesChararray(POCast cast) {
    return cast.getInputs().get(0).getResultType() == DataType.CHARARRAY
        && NUMBERS.containsKey(cast.getResultType());
  }

  static boolean changesNothing(POCast cast) {
    byte to = cast.getResultType();
    return cast.getInputs().get(0).getResultType() == to
        && DataType.isAtomic(to)
        && to != DataType.BYTEARRAY;
  }

  /** Whether it converts a bytearray as PigStorage does. */
  static boolean readsUtf8(POCast cast) {
    LoadCaster caster = PrivateFields.caster(cast);
    if (cast.getInputs().get(0).getResultType() != DataType.BYTEARRAY || caster == null) {
      return false;
    }
    return caster.getClass() == Utf8StorageConverter.class
        || (caster.getClass() == TextLoader.class
            && cast.getResultType() == DataType.CHARARRAY
            && Charset.defaultCharset().equals(StandardCharsets.UTF_8));
  }

  private static @Nullable Parser parser(byte type) {
    switch (type) {
      case DataType.CHARARRAY:
        return (bytes, start, end) -> new String(bytes, start, end - start, StandardCharsets.UTF_8);
      case DataType.BOOLEAN:
        return Casts::toBoolean;
      case DataType.INTEGER:
        return NumberParser::toInteger;
      case DataType.LONG:
        return NumberParser::toLong;
      case DataType.FLOAT:
        return NumberParser::toFloat;
      case DataType.DOUBLE:
        return NumberParser::toDouble;
      default:
        return null;
    }
  }

  private Expr ofBytes(Expr operand, Parser parser) {
    return row -> {
      Object value = operand.eval(row);
      if (value instanceof DataByteArray) {
        byte[] bytes = ((DataByteArray) value).get();
        Object parsed = bytes == null ? null : parser.parse(bytes, 0, bytes.length);
        // An empty field, as CSV has for a null, is no number and gives no warning.
        if (parsed != null
            || (bytes != null && bytes.length == 0 && NUMBERS.containsKey(cast.getResultType()))) {
          return parsed;
        }
      }
      return value == null ? null : usingPig(value);
    };
  }

  private Expr ofChararray(Expr operand, Parser parser) {
    return row -> {
      Object value = operand.eval(row);
      if (value instanceof String) {
        byte[] bytes = ((String) value).getBytes(StandardCharsets.ISO_8859_1);
        Object parsed = parser.parse(bytes, 0, bytes.length);
        if (parsed != null) {
          return parsed;
        }
      }
      return value == null ? null : usingPig(value);
    };
  }

  private Expr ofValue(Expr operand) {
    byte from = input.getResultType();
    byte to = cast.getResultType();
    Class<?> expected = NUMBERS.getOrDefault(from, Void.class);
    boolean direct = NUMBERS.containsKey(to) || to == DataType.CHARARRAY;
    return row -> {
      Object value = operand.eval(row);
      if (value == null) {
        return null;
      }
      return direct && value.getClass() == expected ? convert((Number) value, to) : usingPig(value);
    };
  }

  static @Nullable Boolean toBoolean(byte[] bytes, int start, int end) {
    byte[] word = end - start == TRUE.length ? TRUE : FALSE;
    boolean same = end - start == word.length;
    for (int i = 0; same && i < TRUE.length; i++) {
      same = bytes[start + i] == word[i];
    }
    return (same && bytes[end - 1] == 'e') ? Boolean.valueOf(end - start == TRUE.length) : null;
  }

  private static Object convert(Number number, byte type) {
    switch (type) {
      case DataType.INTEGER:
        return number.intValue();
      case DataType.LONG:
        return number.longValue();
      case DataType.FLOAT:
        return number.floatValue();
      case DataType.DOUBLE:
        return number.doubleValue();
      default:
        return number.toString();
    }
  }

  private @Nullable Object usingPig(Object value) throws IOException {
    // Such as a value of JsonLoader's map. Pig gives it back too, but only after an exception.
    if (value instanceof String
        && input.getResultType() == DataType.BYTEARRAY
        && cast.getResultType() == DataType.CHARARRAY) {
      return value;
    }
    if (pig == null) {
      pig = new PigOperatorCall(PigOperatorCall.copy(cast), input.getResultType());
    }
    return pig.apply(value);
  }
}
