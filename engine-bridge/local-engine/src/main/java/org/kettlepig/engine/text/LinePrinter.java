package org.kettlepig.engine.text;

import java.io.IOException;
import java.util.Iterator;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.StorageUtil;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.row.RowArrays;

/** Formats rows as PigStorage does, and passes the text on in chunks. */
public final class LinePrinter {
  /** Receives a chunk of the text. */
  public interface ChunkConsumer {
    /** Must clear {@code text}. */
    void take(ByteSink text) throws IOException;
  }

  private final byte delimiter;
  private final int chunkBytes;
  private final ChunkConsumer consumer;
  private ByteSink out = new ByteSink(1024);

  public LinePrinter(byte delimiter, int chunkBytes, ChunkConsumer consumer) {
    this.delimiter = delimiter;
    this.chunkBytes = chunkBytes;
    this.consumer = consumer;
  }

  /** Adds the next lines to this text. */
  public LinePrinter into(ByteSink text) {
    out = text;
    return this;
  }

  public void print(Object[] row) throws IOException {
    fields(row, delimiter);
    out.write('\n');
    flushIfFull();
  }

  public void print(Batch batch) throws IOException {
    for (int i = 0; i < batch.count; i++) {
      print(batch, batch.rows[i]);
    }
  }

  public void print(Batch batch, int row) throws IOException {
    int width = batch.width(row);
    for (int i = 0; i < width; i++) {
      if (i > 0) {
        out.write(delimiter);
      }
      value(batch.column(i), row);
    }
    out.write('\n');
    flushIfFull();
  }

  public void flush() throws IOException {
    consumer.take(out);
  }

  private void flushIfFull() throws IOException {
    if (out.size() >= chunkBytes) {
      flush();
    }
  }

  private void fields(Object[] row, int separator) throws IOException {
    for (int i = 0; i < row.length; i++) {
      if (i > 0) {
        out.write(separator);
      }
      value(row[i]);
    }
  }

  private void value(BatchColumn column, int row) throws IOException {
    byte type = column.types[row];
    long value = column.values[row];
    if (type == DataType.CHARARRAY || type == DataType.BYTEARRAY) {
      out.write(
          column.bytes,
          BatchColumn.start(value),
          BatchColumn.end(value) - BatchColumn.start(value));
    } else if (type == DataType.INTEGER || type == DataType.LONG) {
      NumberPrinter.print(value, out);
    } else if (type == DataType.DOUBLE) {
      NumberPrinter.print(Double.longBitsToDouble(value), out);
    } else if (type != DataType.NULL) {
      value(column.get(row));
    }
  }

  private void value(@Nullable Object value) throws IOException {
    if (value instanceof String) {
      out.writeUtf8((String) value);
    } else if (value instanceof Integer || value instanceof Long) {
      NumberPrinter.print(((Number) value).longValue(), out);
    } else if (value instanceof Double) {
      NumberPrinter.print(((Double) value).doubleValue(), out);
    } else if (value instanceof DataByteArray) {
      out.write(((DataByteArray) value).get());
    } else if (value != null) {
      lessCommon(value);
    }
  }

  private void lessCommon(Object value) throws IOException {
    if (value instanceof Float) {
      NumberPrinter.print(((Float) value).floatValue(), out);
    } else if (value instanceof Boolean) {
      out.writeUtf8(value.toString());
    } else if (value instanceof Tuple) {
      out.write('(');
      fields(RowArrays.fields((Tuple) value), ',');
      out.write(')');
    } else if (value instanceof DataBag) {
      out.write('{');
      for (Iterator<Tuple> tuples = ((DataBag) value).iterator(); tuples.hasNext(); ) {
        value(tuples.next());
        if (tuples.hasNext()) {
          out.write(',');
        }
        flushIfFull();
      }
      out.write('}');
    } else {
      StorageUtil.putField(out, value);
    }
  }
}
