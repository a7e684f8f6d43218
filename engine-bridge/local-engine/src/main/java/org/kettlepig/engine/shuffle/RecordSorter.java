package org.kettlepig.engine.shuffle;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.row.Encoder;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.task.Piece;

/** Takes one piece's records into a shuffle, and sorts them into a run whenever it is full. */
public final class RecordSorter {
  /** A larger buffer would make fewer runs, but fall out of the processor's cache. */
  private static final long LARGEST_BUFFER = 24 << 20;

  private static final int SMALLEST_TOP = 1 << 10;

  /** Takes each run. */
  interface Runs {
    Run.Writer begin();

    void end(Run run, boolean ambiguous) throws IOException;
  }

  private final Layout layout;
  private final int task;
  private final Runs runs;
  private final long capacity;
  private final SortBuffer buffer = new SortBuffer();
  private final ByteSink out = buffer.out;
  private final GroupWriter groups;
  private final OrderedKeys secondaryKeys = new OrderedKeys(out);
  private final Encoder values;
  private boolean ambiguous;
  private int groupEnd;
  private int keyEnd;

  /** For ORDER with LIMIT: a key that enough rows are known to precede or equal. */
  private byte @Nullable [] cutOff;

  public RecordSorter(Shuffle shuffle, Piece piece, long bytes) {
    this(
        shuffle.layout(),
        new Runs() {
          @Override
          public Run.Writer begin() {
            return shuffle.newRun();
          }

          @Override
          public void end(Run run, boolean ambiguous) {
            shuffle.add(piece.number(), run, ambiguous);
          }
        },
        piece,
        bytes);
  }

  RecordSorter(Layout layout, Runs runs, Piece piece, long bytes) {
    this.task = piece.task();
    this.layout = layout;
    this.runs = runs;
    // The buffer grows by doubling.
    this.capacity = Math.min(LARGEST_BUFFER, bytes / 2);
    this.groups = groupWriter(out);
    this.values = piece.workspace().encoder(out);
  }

  public GroupWriter groupWriter(ByteSink target) {
    return new GroupWriter(layout, task, target);
  }

  /** Adds a row, from its field {@code first} on. */
  void add(@Nullable Object key, int input, @Nullable Object secondary, Object[] row, int first)
      throws IOException {
    int start = out.size();
    groups.write(key);
    groupEnd = out.size();
    boolean unmatched = layout.packager.getNumInputs() > 1 && hasNull(key);
    out.write(unmatched ? input | Record.UNMATCHED : input);
    if (layout.orderedGroups) {
      secondaryKeys.key(secondary, layout.secondaryAscending);
    }
    keyEnd = out.size();
    if (cutOff != null
        && Arrays.compareUnsigned(out.bytes(), start, keyEnd, cutOff, 0, cutOff.length) >= 0) {
      out.resize(start);
      return;
    }
    if (layout.orderedGroups) {
      out.writeNumber(0, Integer.BYTES);
      values.value(key);
      ByteBuffer.wrap(out.bytes()).putInt(keyEnd, out.size() - keyEnd - Integer.BYTES);
    }
    values.row(row, first);
    end();
  }

  private static boolean hasNull(@Nullable Object key) {
    return key == null
        || (key instanceof Tuple && Arrays.asList(Rows.fields((Tuple) key)).contains(null));
  }

  /** Begins a record whose group a {@link GroupWriter} wrote. The caller writes the value. */
  public Encoder begin(byte[] group, int start, int length, boolean ambiguousGroup) {
    ambiguous |= ambiguousGroup;
    out.write(group, start, length);
    groupEnd = out.size();
    out.write(0);
    keyEnd = out.size();
    return values;
  }

  public void end() throws IOException {
    buffer.add(groupEnd, keyEnd);
    if (buffer.bytesUsed() > capacity
        || (layout.limit >= 0 && buffer.count() / 8 > Math.max(SMALLEST_TOP, layout.limit))) {
      flush();
    }
  }

  public void flush() throws IOException {
    if (buffer.count() == 0) {
      return;
    }
    int[] order = buffer.sort();
    int kept = layout.limit < 0 ? order.length : (int) Math.min(order.length, layout.limit);
    Run.Writer run = runs.begin();
    Record record = new Record();
    for (int i = 0; i < kept; i++) {
      buffer.view(order[i], record);
      run.add(record);
    }
    if (kept == layout.limit) {
      cutOff = Arrays.copyOfRange(record.bytes, record.keyStart, record.keyEnd);
    }
    buffer.clear();
    runs.end(run.finish(), ambiguous || groups.wroteAmbiguous());
  }
}
