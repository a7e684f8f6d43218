package org.kettlepig.engine.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kettlepig.engine.memory.Block;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.memory.Bytes;
import org.kettlepig.engine.memory.Spool;

/**
 * Sorted records, in blocks. Each is the key's length, the group's length, the key, the value's
 * length and the value; a key that repeats within a block is just the length 0.
 */
final class Run {
  private static final int LONGEST_BOUND = 64;

  final List<Block> blocks = new ArrayList<>();

  /**
   * The group that each block begins in, cut short so that long keys do not fill the heap. Bounds
   * are taken from these, and so compare with them as they would with the whole groups.
   */
  final List<byte[]> firstGroups = new ArrayList<>();

  int longestBlock() {
    return blocks.stream().mapToInt(Block::length).max().orElse(0);
  }

  /** Appends records, in order. */
  static final class Writer {
    private final Run run = new Run();
    private final Spool spool;
    private final int blockBytes;
    private final ByteSink block;
    private int lastKeyStart;
    private int lastKeyLength;

    Writer(Spool spool, int blockBytes) {
      this.spool = spool;
      this.blockBytes = blockBytes;
      this.block = new ByteSink(1024);
    }

    void add(Record record) throws IOException {
      int keyLength = record.keyEnd - record.keyStart;
      if (block.size() == 0) {
        int end = Math.min(record.groupEnd, record.keyStart + LONGEST_BOUND);
        run.firstGroups.add(Arrays.copyOfRange(record.bytes, record.keyStart, end));
        lastKeyLength = 0;
      }
      if (keyLength == lastKeyLength
          && Bytes.same(block.bytes(), lastKeyStart, record.bytes, record.keyStart, keyLength)) {
        block.write(0);
      } else {
        block.writeLength(keyLength);
        block.writeLength(record.groupEnd - record.keyStart);
        lastKeyStart = block.size();
        lastKeyLength = keyLength;
        block.write(record.bytes, record.keyStart, keyLength);
      }
      block.writeLength(record.valueEnd - record.valueStart);
      block.write(record.bytes, record.valueStart, record.valueEnd - record.valueStart);
      if (block.size() >= blockBytes) {
        run.blocks.add(spool.keep(block));
      }
    }

    Run finish() throws IOException {
      if (block.size() > 0) {
        run.blocks.add(spool.keep(block));
      }
      return run;
    }
  }
}
