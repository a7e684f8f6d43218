package org.kettlepig.engine.shuffle;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys from one bound up to, but not including, another. A bound never divides a group. */
public final class KeyRange {
  static final KeyRange ALL = new KeyRange(new byte[0], null);

  final byte[] from;
  final byte @Nullable [] to;

  KeyRange(byte[] from, byte @Nullable [] to) {
    this.from = from;
    this.to = to;
  }

  boolean endsAfter(byte[] group) {
    return to == null || Arrays.compareUnsigned(group, to) < 0;
  }

  boolean startsAfter(byte[] group) {
    return Arrays.compareUnsigned(group, from) < 0;
  }
}
