package org.kettlepig.engine.text;

import org.kettlepig.engine.memory.ByteSink;

/** Writes numbers exactly as their {@code toString} does, without making a string. */
public final class NumberPrinter {
  private static final int SCALE_DIGITS = 8;
  private static final int SCALE = 100_000_000;

  private NumberPrinter() {}

  public static void print(long value, ByteSink out) {
    if (value == Long.MIN_VALUE) {
      out.writeUtf8(Long.toString(value));
      return;
    }
    if (value < 0) {
      out.write('-');
    }
    long magnitude = Math.abs(value);
    int digits = 1;
    for (long bound = 10; digits < 19 && magnitude >= bound; bound *= 10) {
      digits++;
    }
    digits(magnitude, digits, out);
  }

  public static void print(double value, ByteSink out) {
    double magnitude = Math.abs(value);
    long scaled = (long) (magnitude * SCALE + 0.5);
    // In this range Java uses no exponent, and a decimal of up to 15 digits that reads back as
    // the value is the only one so short.
    if (magnitude >= 1e-3 && magnitude < 1e7 && (double) scaled / SCALE == magnitude) {
      if (value < 0) {
        out.write('-');
      }
      print(scaled / SCALE, out);
      out.write('.');
      int fraction = (int) (scaled % SCALE);
      int digits = SCALE_DIGITS;
      if (fraction % 10_000 == 0) {
        fraction /= 10_000;
        digits -= 4;
      }
      for (; digits > 1 && fraction % 10 == 0; digits--) {
        fraction /= 10;
      }
      digits(fraction, digits, out);
    } else {
      out.writeUtf8(Double.toString(value));
    }
  }

  /** So many digits, with leading zeros. */
  private static void digits(long value, int count, ByteSink out) {
    byte[] bytes = out.room(count);
    int start = out.size();
    long rest = value;
    for (int i = start + count - 1; i >= start; i--) {
      long shorter = rest / 10;
      bytes[i] = (byte) ('0' + rest - shorter * 10);
      rest = shorter;
    }
    out.resize(start + count);
  }
}
