package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.List;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POCast;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.stage.ColumnExpr;
import org.kettlepig.engine.text.NumberParser;
import org.kettlepig.engine.text.Utf8;

/** The common casts, for batches. Each has a loop of its own, which the JIT compiles apart. */
final class ColumnCast {
  private final byte from;
  private final byte to;
  private final RowFallback fallback;
  private final BatchColumn result = new BatchColumn();

  private interface Loop {
    void convert(Batch batch, BatchColumn values) throws IOException;
  }

  private ColumnCast(POCast cast, RowFallback fallback) {
    this.from = cast.getInputs().get(0).getResultType();
    this.to = cast.getResultType();
    this.fallback = fallback;
  }

  static ColumnExpr of(POCast cast, ColumnExpr operand, RowFallback fallback) {
    if (Casts.changesNothing(cast)) {
      return operand;
    }
    ColumnCast casts = new ColumnCast(cast, fallback);
    Loop loop = casts.loopFor(cast);
    if (loop == null) {
      return fallback.forEachRow(List.of(operand));
    }
    return batch -> {
      BatchColumn values = operand.eval(batch);
      casts.result.reset(batch.size(), values.bytes);
      loop.convert(batch, values);
      return casts.result;
    };
  }

  private @Nullable Loop loopFor(POCast cast) {
    if (Casts.NUMBERS.containsKey(from) && Casts.NUMBERS.containsKey(to)) {
      return this::convertNumbers;
    } else if (!Casts.readsUtf8(cast) && !Casts.parsesChararray(cast)) {
      return null;
    } else if (to == DataType.INTEGER || to == DataType.LONG) {
      return this::parseIntegers;
    } else if (to == DataType.FLOAT || to == DataType.DOUBLE) {
      return this::parseDecimals;
    } else if (to == DataType.BOOLEAN) {
      return this::parseBooleans;
    }
    return to == DataType.CHARARRAY ? this::checkTexts : null;
  }

  private void parseIntegers(Batch batch, BatchColumn texts) throws IOException {
    for (int i = 0; i < batch.count; i++) {
      int row = batch.rows[i];
      long range = texts.values[row];
      long value =
          texts.types[row] == from
              ? NumberParser.parseLong(
                  texts.bytes, BatchColumn.start(range), BatchColumn.end(range))
              : NumberParser.NOT_PLAIN;
      if (value == (int) value || (to == DataType.LONG && value != NumberParser.NOT_PLAIN)) {
        result.set(row, to, value);
      } else {
        lessCommon(texts, row);
      }
    }
  }

  private void parseDecimals(Batch batch, BatchColumn texts) throws IOException {
    for (int i = 0; i < batch.count; i++) {
      int row = batch.rows[i];
      int start = BatchColumn.start(texts.values[row]);
      int end = BatchColumn.end(texts.values[row]);
      double value = Double.NaN;
      if (texts.types[row] == from) {
        value =
            to == DataType.DOUBLE
                ? NumberParser.parseDouble(texts.bytes, start, end)
                : NumberParser.parseFloat(texts.bytes, start, end);
      }
      if (Double.isNaN(value)) {
        lessCommon(texts, row);
      } else {
        result.setReal(row, to, value);
      }
    }
  }

  private void parseBooleans(Batch batch, BatchColumn texts) throws IOException {
    for (int i = 0; i < batch.count; i++) {
      int row = batch.rows[i];
      long range = texts.values[row];
      Boolean value =
          texts.types[row] == DataType.BYTEARRAY
              ? Casts.toBoolean(texts.bytes, BatchColumn.start(range), BatchColumn.end(range))
              : null;
      if (value == null) {
        lessCommon(texts, row);
      } else {
        result.setBoolean(row, value);
      }
    }
  }

  private void checkTexts(Batch batch, BatchColumn texts) throws IOException {
    for (int i = 0; i < batch.count; i++) {
      int row = batch.rows[i];
      long range = texts.values[row];
      if (texts.types[row] == DataType.BYTEARRAY
          && (texts.holdsUtf8
              || Utf8.isValid(texts.bytes, BatchColumn.start(range), BatchColumn.end(range)))) {
        result.set(row, DataType.CHARARRAY, range);
      } else {
        lessCommon(texts, row);
      }
    }
  }

  private void convertNumbers(Batch batch, BatchColumn numbers) throws IOException {
    boolean fromIntegral = from == DataType.INTEGER || from == DataType.LONG;
    for (int i = 0; i < batch.count; i++) {
      int row = batch.rows[i];
      long value = numbers.values[row];
      double real = fromIntegral ? (double) value : Double.longBitsToDouble(value);
      if (numbers.types[row] != from) {
        lessCommon(numbers, row);
      } else if (to == DataType.INTEGER) {
        result.set(row, to, fromIntegral ? (int) value : (int) real);
      } else if (to == DataType.LONG) {
        result.set(row, to, fromIntegral ? value : (long) real);
      } else {
        // A long that went through a double would be rounded twice.
        result.setReal(row, to, fromIntegral && to == DataType.FLOAT ? (float) value : real);
      }
    }
  }

  private void lessCommon(BatchColumn values, int row) throws IOException {
    if (values.isNull(row)) {
      result.setNull(row);
    } else {
      fallback.apply(result, row, values);
    }
  }
}
