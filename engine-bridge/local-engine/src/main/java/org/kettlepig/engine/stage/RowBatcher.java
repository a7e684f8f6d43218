package org.kettlepig.engine.stage;

import java.io.IOException;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.BatchColumn;

/**
 * Returns to batches after a stage that gives single rows. A function may change a tuple or bag
 * that it has returned, so a row with such a value ends its batch.
 */
public final class RowBatcher implements Stage {
  private final BatchWriter rows;

  public RowBatcher(BatchWriter rows) {
    this.rows = rows;
  }

  @Override
  public boolean accept(Object[] fields) throws IOException {
    long bytes = 0;
    for (Object field : fields) {
      bytes += field instanceof String ? ((String) field).length() : lengthOfBytes(field);
    }
    int row = rows.addRow(fields.length, bytes);
    boolean mayChange = false;
    for (int i = 0; i < fields.length; i++) {
      Object field = fields[i];
      BatchColumn column = rows.column(i);
      if (lengthOfBytes(field) > 0) {
        column.setBytes(
            row, DataType.BYTEARRAY, ((DataByteArray) field).get(), 0, lengthOfBytes(field));
      } else {
        column.setEncoded(row, field);
        mayChange |= column.types[row] == BatchColumn.OBJECT && !isImmutable(field);
      }
    }
    return mayChange ? rows.flush() : rows.wantsRows();
  }

  private static int lengthOfBytes(@Nullable Object field) {
    return field instanceof DataByteArray && ((DataByteArray) field).get() != null
        ? ((DataByteArray) field).size()
        : 0;
  }

  private static boolean isImmutable(Object field) {
    byte type = DataType.findType(field);
    return DataType.isAtomic(type) && type != DataType.BYTEARRAY;
  }

  @Override
  public void finish() throws IOException {
    rows.finish();
  }
}
