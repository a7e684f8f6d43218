package org.kettlepig.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.pig.data.DataType;
import org.kettlepig.engine.memory.Block;
import org.kettlepig.engine.memory.ByteArrays;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.text.Utf8;

/** A position in a page, which lies in an array with spare bytes as the engine needs them. */
final class PageBytes {
  byte[] bytes = {};
  int at;
  int end;

  PageBytes load(BytesInput page) {
    at = 0;
    end = Math.toIntExact(page.size());
    if (bytes.length < end + Block.PADDING) {
      bytes = new byte[end + Block.PADDING];
    }
    try {
      IOUtils.readFully(page.toInputStream(), bytes, 0, end);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Moves past that many bytes, and returns where they start. */
  int skip(long length) {
    if (length < 0 || length > end - at) {
      throw new ParquetDecodingException("A page ends before its values");
    }
    at += (int) length;
    return at - (int) length;
  }

  /** Moves past that many bytes, and returns them. */
  PageBytes part(int length) {
    PageBytes part = new PageBytes();
    part.bytes = bytes;
    part.at = skip(length);
    part.end = at;
    return part;
  }

  byte[] copyOfRest() {
    return Arrays.copyOfRange(bytes, at, end);
  }

  int nextByte() {
    return bytes[skip(1)] & 0xFF;
  }

  int nextInt() {
    return (int) ByteArrays.word(bytes, skip(Integer.BYTES));
  }

  /** Reads that many values in the encoding PLAIN, and puts a null after them. */
  void decode(BatchColumn into, byte type, int count) {
    int width = type == DataType.LONG || type == DataType.DOUBLE ? Long.BYTES : Integer.BYTES;
    // A text takes at least the bytes of its length.
    int start = skip((long) count * width);
    into.reset(count + 1, bytes).setNull(count);
    Arrays.fill(into.types, 0, count, type);
    if (width == Long.BYTES) {
      longs(into.values, start, count);
    } else if (type == DataType.INTEGER || type == DataType.FLOAT) {
      ints(into.values, start, count, type == DataType.FLOAT);
    } else {
      at = start;
      ranges(into, count);
    }
  }

  private void longs(long[] values, int start, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = ByteArrays.word(bytes, start + i * Long.BYTES);
    }
  }

  private void ints(long[] values, int start, int count, boolean floats) {
    for (int i = 0; i < count; i++) {
      int bits = (int) ByteArrays.word(bytes, start + i * Integer.BYTES);
      values[i] = floats ? Double.doubleToRawLongBits(Float.intBitsToFloat(bits)) : bits;
    }
  }

  private void ranges(BatchColumn into, int count) {
    for (int i = 0; i < count; i++) {
      int start = skip(nextInt());
      into.values[i] = BatchColumn.range(start, at);
      Utf8.decodeIfInvalid(into, i);
    }
  }
}
