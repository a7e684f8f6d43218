package org.kettlepig.engine.format;

import java.util.Arrays;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.orc.TypeDescription;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.util.hive.HiveUtils;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.OrcValues;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.text.Utf8;

/** Copies numbers and texts from one of ORC's vectors. Hive and Pig convert any other value. */
final class OrcColumn {
  private static final Map<String, Byte> COPIED_TYPES =
      Map.of(
          "boolean", DataType.BOOLEAN,
          "tinyint", DataType.INTEGER,
          "smallint", DataType.INTEGER,
          "int", DataType.INTEGER,
          "bigint", DataType.LONG,
          "float", DataType.FLOAT,
          "double", DataType.DOUBLE,
          "string", DataType.CHARARRAY);

  private static final int[] FIRST_ROW = new int[Batch.MAX_ROWS];

  private final ColumnVector vector;
  private final TypeDescription stored;
  private final ObjectInspector wanted;
  private final byte type;
  private final BatchColumn result = new BatchColumn();
  private final BatchColumn repeated = new BatchColumn();

  OrcColumn(ColumnVector vector, TypeDescription stored, ObjectInspector wanted) {
    this.vector = vector;
    this.stored = stored;
    this.wanted = wanted;
    type =
        stored.toString().equals(wanted.getTypeName())
            ? COPIED_TYPES.getOrDefault(wanted.getTypeName(), BatchColumn.OBJECT)
            : BatchColumn.OBJECT;
  }

  /** That many values, from the vector's row {@code first} on. */
  BatchColumn next(int first, int count) {
    if (!vector.isRepeating) {
      copy(first, count);
      return result;
    }
    copy(0, 1);
    return repeated.gather(result, FIRST_ROW, count);
  }

  private void copy(int first, int count) {
    result.reset(count);
    Arrays.fill(result.types, 0, count, type);
    for (int row = 0; !vector.noNulls && row < count; row++) {
      result.types[row] = vector.isNull[first + row] ? DataType.NULL : type;
    }
    if (type == BatchColumn.OBJECT) {
      for (int row = 0; row < count; row++) {
        result.set(row, converted(first + row));
      }
    } else if (type == DataType.CHARARRAY) {
      copyTexts((BytesColumnVector) vector, first, count);
    } else if (vector instanceof DoubleColumnVector) {
      copyReals(((DoubleColumnVector) vector).vector, first, count);
    } else {
      System.arraycopy(((LongColumnVector) vector).vector, first, result.values, 0, count);
    }
  }

  private void copyReals(double[] reals, int first, int count) {
    for (int row = 0; row < count; row++) {
      result.values[row] = Double.doubleToRawLongBits(reals[first + row]);
    }
  }

  private void copyTexts(BytesColumnVector texts, int first, int count) {
    for (int row = 0, at = first; row < count; row++, at++) {
      if (!result.isNull(row)) {
        result.setBytes(row, type, texts.vector[at], texts.start[at], texts.length[at]);
        Utf8.decodeIfInvalid(result, row);
      }
    }
  }

  private @Nullable Object converted(int row) {
    return HiveUtils.convertHiveToPig(OrcValues.writable(vector, row, stored), wanted, null);
  }
}
