package org.kettlepig.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.function.Consumer;

/** Cuts UTF-8 output into lines, holding a bounded amount however long a line is. */
public final class LineSplitter extends OutputStream {
  private static final int LONGEST_LINE = 64 * 1024;
  private static final int LONGEST_CHARACTER = 4;

  private final Consumer<String> lines;
  private final byte[] pending = new byte[LONGEST_LINE + LONGEST_CHARACTER];
  private int length;

  public LineSplitter(Consumer<String> lines) {
    this.lines = lines;
  }

  @Override
  public synchronized void write(int b) {
    take((byte) b);
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int count) {
    for (int i = offset; i < offset + count; i++) {
      take(bytes[i]);
    }
  }

  /** Passes on a last line that has no line end. Writing may go on afterwards. */
  @Override
  public synchronized void close() {
    if (length > 0) {
      emit();
    }
  }

  private void take(byte b) {
    if (b == '\n') {
      length -= length > 0 && pending[length - 1] == '\r' ? 1 : 0;
      emit();
      return;
    }
    boolean startsCharacter = (b & 0xC0) != 0x80;
    if (length == pending.length || (length >= LONGEST_LINE && startsCharacter)) {
      emit();
    }
    pending[length++] = b;
  }

  private void emit() {
    String line = new String(pending, 0, length, UTF_8);
    length = 0;
    lines.accept(line);
  }
}
