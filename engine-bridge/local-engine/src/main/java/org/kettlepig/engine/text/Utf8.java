package org.kettlepig.engine.text;

import java.nio.charset.StandardCharsets;
import org.apache.pig.data.DataType;
import org.kettlepig.engine.memory.ByteArrays;
import org.kettlepig.engine.row.BatchColumn;

/** Checks and compares UTF-8 without decoding it. Arrays must end in {@link Block#PADDING}. */
public final class Utf8 {
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Utf8() {}

  /** Whether decoding the bytes and encoding them again would give the same bytes. */
  public static boolean isValid(byte[] bytes, int start, int end) {
    return isAscii(bytes, start, end) || Utf8Validator.isValid(bytes, start, end);
  }

  /** Replaces a chararray whose bytes are not valid with the string that Java makes of them. */
  public static void decodeIfInvalid(BatchColumn column, int row) {
    int start = BatchColumn.start(column.values[row]);
    int end = BatchColumn.end(column.values[row]);
    if (column.types[row] == DataType.CHARARRAY && !isValid(column.bytes, start, end)) {
      column.set(row, new String(column.bytes, start, end - start, StandardCharsets.UTF_8));
    }
  }

  public static boolean isAscii(byte[] bytes, int start, int end) {
    int at = start;
    long seen = 0;
    for (; end - at > 2 * Long.BYTES; at += Long.BYTES) {
      seen |= ByteArrays.word(bytes, at);
    }
    seen |= ByteArrays.lowBytes(ByteArrays.word(bytes, at), end - at);
    seen |= ByteArrays.lowBytes(ByteArrays.word(bytes, at + Long.BYTES), end - at - Long.BYTES);
    return (seen & HIGH_BITS) == 0;
  }

  /** Compares two valid texts as {@link String#compareTo} does. */
  public static int compare(byte[] a, int aStart, int aEnd, byte[] b, int bStart, int bEnd) {
    int common = Math.min(aEnd - aStart, bEnd - bStart);
    int at = ByteArrays.mismatch(a, aStart, b, bStart, common);
    if (at >= common) {
      return (aEnd - aStart) - (bEnd - bStart);
    }
    int x = a[aStart + at] & 0xFF;
    int y = b[bStart + at] & 0xFF;
    // In UTF-16, characters of four bytes come before U+E000 to U+FFFF.
    return (Math.min(x, y) >= 0xEE && (x >= 0xF0) != (y >= 0xF0)) ? y - x : x - y;
  }
}
