package org.kettlepig.parquet;

import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;
import org.kettlepig.engine.memory.ByteArrays;

/**
 * Decodes the encoding RLE, in which runs of one value alternate with packed bits. The library's
 * decoder gives one value for each call, and allocates for each run.
 */
final class RunDecoder {
  private final PageBytes in;
  private final int width;
  private long left;
  private boolean packed;
  private int value;
  private long bit;

  RunDecoder(PageBytes in, int width) {
    if (width > Integer.SIZE) {
      throw new ParquetDecodingException("A page has values of " + width + " bits");
    }
    this.in = in;
    this.width = width;
  }

  /** Reads that many values, and returns their sum. */
  int next(int[] into, int count) {
    int sum = 0;
    for (int done = 0; done < count; ) {
      while (left == 0) {
        startRun();
      }
      int end = done + (int) Math.min(left, count - done);
      if (packed) {
        sum += unpack(into, done, end);
      } else {
        Arrays.fill(into, done, end, value);
        sum += value * (end - done);
      }
      left -= end - done;
      done = end;
    }
    return sum;
  }

  private void startRun() {
    long header = 0;
    for (int shift = 0, next = 0x80; next >= 0x80 && shift < Integer.SIZE; shift += 7) {
      next = in.nextByte();
      header |= (long) (next & 0x7F) << shift;
    }
    packed = (header & 1) == 1;
    left = header >>> 1;
    if (packed) {
      // Some writers leave out the unused bytes of the last run.
      long length = Math.min(left * width, in.end - in.at);
      bit = (long) in.skip(length) * Byte.SIZE;
      left = width == 0 ? left * Byte.SIZE : length * Byte.SIZE / width;
    } else {
      value = bitsAt((long) in.skip((width + 7) / Byte.SIZE) * Byte.SIZE);
    }
  }

  private int unpack(int[] into, int start, int end) {
    int sum = 0;
    long at = bit;
    for (int i = start; i < end; i++, at += width) {
      into[i] = bitsAt(at);
      sum += into[i];
    }
    bit = at;
    return sum;
  }

  private int bitsAt(long at) {
    return (int) ((ByteArrays.word(in.bytes, (int) (at >>> 3)) >>> (at & 7)) & ((1L << width) - 1));
  }
}
