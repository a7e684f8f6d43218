package org.kettlepig.engine.shuffle;

import java.util.Arrays;
import org.kettlepig.engine.memory.ByteSink;

/** Records in the order they were written, until they are sorted into a {@link Run}. */
final class SortBuffer {
  private static final int SORTING_BYTES_PER_RECORD = 36;

  final ByteSink out = new ByteSink(1 << 12);

  /** For each record its start, its group's end and its key's end; then the end of the last. */
  private int[] marks = new int[3 * 64 + 1];

  private int count;

  /** Takes in the record that has been written to {@link #out} since the last. */
  void add(int groupEnd, int keyEnd) {
    int at = 3 * count++;
    if (at + 3 >= marks.length) {
      marks = Arrays.copyOf(marks, marks.length * 2);
    }
    marks[at + 1] = groupEnd;
    marks[at + 2] = keyEnd;
    marks[at + 3] = out.size();
  }

  int count() {
    return count;
  }

  long bytesUsed() {
    return out.size() + (long) count * SORTING_BYTES_PER_RECORD;
  }

  /** The records' numbers in the order of their keys; equal ones stay as they were. */
  int[] sort() {
    return new RadixSort(out.bytes(), marks, count).order();
  }

  void view(int number, Record record) {
    record.bytes = out.bytes();
    record.keyStart = marks[3 * number];
    record.groupEnd = marks[3 * number + 1];
    record.keyEnd = marks[3 * number + 2];
    record.valueStart = record.keyEnd;
    record.valueEnd = marks[3 * number + 3];
  }

  void clear() {
    out.clear();
    count = 0;
  }
}
