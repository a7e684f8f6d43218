package org.kettlepig.engine.shuffle;

import java.io.IOException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.JoinPackager;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.memory.Bytes;
import org.kettlepig.engine.row.Bag;
import org.kettlepig.engine.row.Decoder;
import org.kettlepig.engine.row.Workspace;
import org.kettlepig.engine.stage.Stage;

/** Makes rows of sorted records, as Pig's packagers do. */
final class Reducer {
  private static final int CHECK_EVERY = 1 << 12;

  private final Layout layout;
  private final boolean ambiguousKeys;
  private final Workspace workspace;
  private final Runnable check;
  private final Decoder decoder;
  private final boolean[] required;
  private final ByteSink group = new ByteSink(64);
  private @Nullable Object key;
  private int firstInput;
  private int records;

  Reducer(Layout layout, boolean ambiguousKeys, Workspace workspace, Runnable check) {
    this.layout = layout;
    this.ambiguousKeys = ambiguousKeys;
    this.workspace = workspace;
    this.check = check;
    this.decoder = workspace.decoder();
    required =
        layout.kind == Layout.Kind.GROUP ? layout.packager.getInner().clone() : new boolean[0];
    if (layout.packager instanceof JoinPackager) {
      // Pig streams a join's last input, and so has nothing to do if that is empty.
      required[required.length - 1] = true;
    }
  }

  void run(Merge merge, Stage stage) throws IOException {
    Cursor record = next(merge);
    while (record != null) {
      Object[] row;
      if (layout.isOrder()) {
        row = decoder.at(record.bytes, record.valueStart).row();
        record = next(merge);
      } else {
        row = open(record);
        boolean alone = !layout.isCombined() && layout.matchesNothing(key);
        do {
          add(record, row);
          record = next(merge);
        } while (record != null && !alone && (record.repeatsKey || continues(record)));
      }
      if (isComplete(row) && !stage.accept(row)) {
        return;
      }
    }
  }

  private @Nullable Cursor next(Merge merge) throws IOException {
    if (++records % CHECK_EVERY == 0) {
      check.run();
    }
    return merge.next();
  }

  /** Begins the row for a record's group. */
  private Object[] open(Record record) throws IOException {
    group.clear();
    group.write(record.bytes, record.keyStart, record.groupEnd - record.keyStart);
    firstInput = record.input();
    key = readKey(record);
    Object shown = layout.wrappedKey && key != null ? ((Tuple) key).get(0) : key;
    if (layout.isDistinct()) {
      return new Object[] {shown};
    }
    int bags =
        layout.isCombined()
            ? decoder.at(record.bytes, record.valueStart).rowHeader()
            : required.length;
    Object[] row = new Object[bags + 1];
    row[0] = shown;
    for (int i = 1; i < row.length; i++) {
      row[i] = workspace.newBag();
    }
    return row;
  }

  private @Nullable Object readKey(Record record) throws IOException {
    if (layout.orderedGroups) {
      return decoder.at(record.bytes, record.valueStart + Integer.BYTES).value();
    }
    decoder.at(record.bytes, record.keyStart + layout.partitionBytes());
    return HadoopKeys.read(layout.keyType, decoder);
  }

  private boolean continues(Record record) throws IOException {
    if (record.isUnmatched() && record.input() != firstInput) {
      return false;
    }
    int length = record.groupEnd - record.keyStart;
    return (length == group.size()
            && Bytes.same(group.bytes(), 0, record.bytes, record.keyStart, length))
        || (ambiguousKeys && HadoopKeys.match(layout.keyType, key, readKey(record)));
  }

  private void add(Record record, Object[] row) throws IOException {
    decoder.at(record.bytes, record.valueStart);
    if (layout.kind == Layout.Kind.GROUP) {
      if (layout.orderedGroups) {
        int keyLength = (int) decoder.signed(Integer.BYTES);
        decoder.at(record.bytes, decoder.position() + keyLength);
      }
      ((Bag) row[1 + record.input()]).addEncoded(decoder, record.valueEnd);
    } else if (layout.isCombined()) {
      decoder.rowHeader();
      for (int i = 1; i < row.length; i++) {
        ((Bag) row[i]).add((Tuple) decoder.value());
      }
    }
  }

  private boolean isComplete(Object[] row) {
    for (int i = 0; i < required.length; i++) {
      if (required[i] && ((Bag) row[i + 1]).size() == 0) {
        return false;
      }
    }
    return true;
  }
}
