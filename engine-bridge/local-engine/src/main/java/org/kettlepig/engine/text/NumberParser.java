package org.kettlepig.engine.text;

import org.jspecify.annotations.Nullable;

/**
 * Reads plainly written numbers straight from bytes. Each method returns null for anything else,
 * which is then left to Pig's own converter, with its rules and warnings.
 */
public final class NumberParser {
  private static final int LONG_DIGITS = 18;
  private static final long NOT_PLAIN = Long.MIN_VALUE;
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18
  };

  private NumberParser() {}

  public static @Nullable Integer toInteger(byte[] bytes, int start, int end) {
    long value = whole(bytes, start, end);
    return value == (int) value ? Integer.valueOf((int) value) : null;
  }

  public static @Nullable Long toLong(byte[] bytes, int start, int end) {
    long value = whole(bytes, start, end);
    return value == NOT_PLAIN ? null : Long.valueOf(value);
  }

  public static @Nullable Double toDouble(byte[] bytes, int start, int end) {
    double value = decimal(bytes, start, end, 1L << 53, LONG_DIGITS);
    return Double.isNaN(value) ? null : Double.valueOf(value);
  }

  public static @Nullable Float toFloat(byte[] bytes, int start, int end) {
    // Rounding the quotient of two floats first to a double does not change it.
    double value = decimal(bytes, start, end, 1L << 24, 10);
    return Double.isNaN(value) ? null : Float.valueOf((float) value);
  }

  private static long whole(byte[] bytes, int start, int end) {
    boolean negative = start < end && bytes[start] == '-';
    int first = negative ? start + 1 : start;
    if (first == end || end - first > LONG_DIGITS) {
      return NOT_PLAIN;
    }
    long value = 0;
    for (int i = first; i < end; i++) {
      int digit = bytes[i] - '0';
      if (digit < 0 || digit > 9) {
        return NOT_PLAIN;
      }
      value = value * 10 + digit;
    }
    return negative ? -value : value;
  }

  /** One division rounds correctly, as long as both of its operands are exact. */
  private static double decimal(byte[] bytes, int start, int end, long exactUpTo, int maxScale) {
    boolean negative = start < end && bytes[start] == '-';
    int first = negative ? start + 1 : start;
    if (first == end || end - first > LONG_DIGITS) {
      return Double.NaN;
    }
    long digits = 0;
    int point = -1;
    for (int i = first; i < end; i++) {
      int digit = bytes[i] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (bytes[i] == '.' && point < 0 && i > first) {
        point = i;
      } else {
        return Double.NaN;
      }
    }
    int scale = point < 0 ? 0 : end - point - 1;
    if (digits > exactUpTo || scale > maxScale) {
      return Double.NaN;
    }
    double value = digits / POWERS_OF_TEN[scale];
    return negative ? -value : value;
  }
}
