package org.kettlepig.engine.format;

import java.util.Map;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.SizeUtil;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;

/** The batch that a reader of records fills, one row after another. */
final class ParsedRows {
  /** A guess, since Avro's tuples and bags give absurd sizes or fail. It keeps batches short. */
  private static final int NESTED_BYTES = 1 << 12;

  private static final int BYTES_PER_ROW = 1 << 7;

  /** The row that is being read has this index in the columns. */
  int row;

  BatchColumn[] columns = {};

  /** About how much memory the values take that are not ranges of the source. */
  long bytes;

  private final Batch batch = new Batch();
  private final int[] widths = new int[Batch.MAX_ROWS];
  private byte[] source = {};
  private int widest;
  private int capacity;
  private long maxBytes;
  private boolean released;

  /** A row that was too wide for the last batch. */
  private Object @Nullable [] waiting;

  /** Begins a batch, whose texts may be ranges of the source. */
  void begin(int maxRows, byte[] newSource) {
    source = newSource;
    capacity = maxRows;
    maxBytes = (long) maxRows * BYTES_PER_ROW;
    row = 0;
    widest = 0;
    released = false;
    bytes = 0;
    Object[] first = waiting;
    waiting = null;
    if (first != null) {
      add(first);
    }
  }

  boolean isFull() {
    return row >= capacity || bytes > maxBytes || released || waiting != null;
  }

  /** Makes room for a row of that width, unless it is too wide for the rows so far. */
  boolean fits(int width) {
    return width <= widest || widen(width);
  }

  private boolean widen(int width) {
    if (row >= Batch.maxRows(width)) {
      return false;
    }
    capacity = Math.min(capacity, Batch.maxRows(width));
    columns = BatchColumn.atLeast(width, columns);
    for (; widest < width; widest++) {
      columns[widest].reset(capacity, source);
    }
    return true;
  }

  void setObject(int field, @Nullable Object value) {
    columns[field].set(row, value);
    if (value instanceof String || value instanceof DataByteArray) {
      bytes += SizeUtil.getPigObjMemSize(value);
    } else if (value instanceof Tuple || value instanceof DataBag || value instanceof Map) {
      bytes += NESTED_BYTES;
    }
  }

  void endRow(int width) {
    widths[row++] = width;
  }

  void add(Object[] values) {
    if (!fits(values.length)) {
      waiting = values;
      return;
    }
    for (int i = 0; i < values.length; i++) {
      setObject(i, values[i]);
    }
    endRow(values.length);
  }

  /** Lets the source change. The batch then takes only the current row, and that as objects. */
  void releaseSource() {
    if (!released) {
      source = source.clone();
      for (int i = 0; i < widest; i++) {
        columns[i].bytes = source;
      }
      released = true;
    }
  }

  /** Null if there is no row. */
  @Nullable Batch batch() {
    return row == 0 ? null : batch.fill(columns, row, widths);
  }
}
