package org.kettlepig.engine.aggregate;

import java.util.Arrays;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.memory.Bytes;

/** Numbers distinct byte strings in the order of their arrival. */
final class GroupTable {
  private static final long MIX = 0x9E3779B97F4A7C15L;

  /** The groups one after another. The next to look up is written at the end. */
  final ByteSink groups = new ByteSink(1 << 10);

  /** A group's hash in the high half and its number plus one in the low half, or 0. */
  private long[] slots = new long[64];

  private int[] starts = new int[64];
  private int count;

  /** The number of the group just written, which is kept only if it is new. */
  int find() {
    byte[] bytes = groups.bytes();
    int start = starts[count];
    int length = groups.size() - start;
    int hash = hash(bytes, start, groups.size());
    int mask = slots.length - 1;
    for (int at = hash & mask; ; at = (at + 1) & mask) {
      long slot = slots[at];
      if (slot == 0) {
        return insert(at, hash);
      }
      int number = (int) slot - 1;
      if ((int) (slot >>> 32) == hash
          && length(number) == length
          && Bytes.same(bytes, starts[number], bytes, start, length)) {
        groups.resize(start);
        return number;
      }
    }
  }

  private static int hash(byte[] bytes, int start, int end) {
    long hash = 0;
    for (int at = start; at < end; at += Long.BYTES) {
      hash = (hash ^ Bytes.prefix(bytes, at, end)) * MIX;
      hash ^= hash >>> 32;
    }
    return (int) ((hash * MIX) >>> 32);
  }

  private int insert(int at, int hash) {
    slots[at] = ((long) hash << 32) | ++count;
    if (count == starts.length) {
      starts = Arrays.copyOf(starts, count * 2);
    }
    starts[count] = groups.size();
    if (count * 2 > slots.length) {
      grow();
    }
    return count - 1;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[old.length * 2];
    int mask = slots.length - 1;
    for (long slot : old) {
      if (slot != 0) {
        int at = (int) (slot >>> 32) & mask;
        while (slots[at] != 0) {
          at = (at + 1) & mask;
        }
        slots[at] = slot;
      }
    }
  }

  int count() {
    return count;
  }

  int start(int number) {
    return starts[number];
  }

  int length(int number) {
    return starts[number + 1] - starts[number];
  }

  /** About; its arrays may be up to twice as large. */
  long bytesUsed() {
    return groups.size() + 20L * count;
  }

  void clear() {
    Arrays.fill(slots, 0);
    groups.clear();
    count = 0;
  }
}
