package org.kettlepig.engine.aggregate;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.memory.ByteArrays;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.row.RowDecoder;
import org.kettlepig.engine.row.RowEncoder;
import org.kettlepig.engine.stage.FieldAccess;
import org.kettlepig.engine.text.Utf8;

/**
 * MIN and MAX of chararrays. A short ASCII text, such as a date, lies in the state's two longs,
 * with its length plus one in the last byte. Any other text is kept in a list: the first long is
 * then its index plus one, and the second is 0.
 */
final class TextMinMaxAggregate implements Aggregate {
  private static final int STRING_OVERHEAD = 48;

  private static final int MAX_SHORT = 2 * Long.BYTES - 1;

  private final boolean isMin;
  private final FieldAccess argument;
  private final List<String> values = new ArrayList<>();
  private long bytes;

  TextMinMaxAggregate(AggregateKind kind, FieldAccess argument) {
    this.isMin = kind == AggregateKind.MIN;
    this.argument = argument;
  }

  @Override
  public void add(Object[] row, long[] state, int offset) throws IOException {
    accumulate((String) argument.eval(row), state, offset);
  }

  @Override
  public void add(Batch batch, long[] state, int[] offsets, int first) throws IOException {
    BatchColumn texts = argument.eval(batch);
    for (int i = 0; i < batch.count; i++) {
      if (!accumulateShort(texts, batch.rows[i], state, offsets[i] + first)) {
        accumulate((String) texts.get(batch.rows[i]), state, offsets[i] + first);
      }
    }
  }

  private static boolean isListed(long[] state, int offset) {
    return state[offset] != 0 && state[offset + 1] == 0;
  }

  /** Returns false unless both the text and the state are short. */
  private boolean accumulateShort(BatchColumn texts, int row, long[] state, int offset) {
    int start = BatchColumn.start(texts.values[row]);
    int end = BatchColumn.end(texts.values[row]);
    if (texts.types[row] != DataType.CHARARRAY
        || end - start > MAX_SHORT
        || !Utf8.isAscii(texts.bytes, start, end)
        || isListed(state, offset)) {
      return false;
    }
    long high = ByteArrays.prefix(texts.bytes, start, end);
    long low = ByteArrays.prefix(texts.bytes, start + Long.BYTES, end) | (end - start + 1);
    long order = high == state[offset] ? low - state[offset + 1] : high - state[offset];
    if (state[offset + 1] == 0 || (isMin ? order < 0 : order > 0)) {
      state[offset] = high;
      state[offset + 1] = low;
    }
    return true;
  }

  private void accumulate(@Nullable String text, long[] state, int offset) {
    if (text == null) {
      return;
    }
    String current = result(state, offset);
    if (current != null && (isMin ? text.compareTo(current) >= 0 : text.compareTo(current) <= 0)) {
      return;
    }
    if (isListed(state, offset)) {
      bytes += text.length() - values.set((int) state[offset] - 1, text).length();
    } else {
      values.add(text);
      state[offset] = values.size();
      state[offset + 1] = 0;
      bytes += STRING_OVERHEAD + text.length();
    }
  }

  @Override
  public void writePartial(long[] state, int offset, RowEncoder out) throws IOException {
    out.value(result(state, offset));
  }

  @Override
  public void mergePartial(RowDecoder in, long[] state, int offset) throws IOException {
    accumulate((String) in.value(), state, offset);
  }

  @Override
  public @Nullable String result(long[] state, int offset) {
    if (state[offset + 1] == 0) {
      return state[offset] == 0 ? null : values.get((int) state[offset] - 1);
    }
    byte[] text = new byte[2 * Long.BYTES];
    ByteArrays.putLong(text, 0, state[offset]);
    ByteArrays.putLong(text, Long.BYTES, state[offset + 1]);
    return new String(text, 0, text[MAX_SHORT] - 1, StandardCharsets.ISO_8859_1);
  }

  @Override
  public long bytesUsed() {
    return bytes;
  }

  @Override
  public void clear() {
    values.clear();
    bytes = 0;
  }
}
