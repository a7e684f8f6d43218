package org.kettlepig.engine.aggregate;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.expression.OperatorCompiler;
import org.kettlepig.engine.memory.GroupTable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.RowEncoder;
import org.kettlepig.engine.shuffle.GroupStates;
import org.kettlepig.engine.shuffle.RecordSorter;

/**
 * The partial results of each key, which go to a shuffle whenever the table is full and when it is
 * closed. With no functions, it drops DISTINCT's duplicates.
 */
public final class AggregateTable implements Closeable {
  /** If nearly every row has had a new key after this many groups, a large table does not pay. */
  private static final int SAMPLE_GROUPS = 1 << 16;

  /** The size used then. It fits in the CPU cache and still combines the most common keys. */
  private static final long SMALL_TABLE_BYTES = 128 << 10;

  private final Aggregate[] aggregates;
  private final RecordSorter sorter;
  private final int stride;
  private final GroupStates groups;
  private final GroupTable table;
  private long capacity;
  private long rows;

  public AggregateTable(
      BuiltInAggregates functions, OperatorCompiler operators, RecordSorter sorter, long bytes)
      throws IOException {
    this.aggregates = functions.create(operators, operators.memory());
    this.sorter = sorter;
    this.capacity = Math.min(1 << 28, bytes / 2);
    this.stride = Aggregate.STATE_LONGS * aggregates.length;
    this.groups = new GroupStates(sorter, stride);
    this.table = groups.table;
  }

  void add(@Nullable Object key, Object[] row) throws IOException {
    int offset = groups.offsetOf(key);
    for (Aggregate aggregate : aggregates) {
      aggregate.add(row, groups.state, offset);
      offset += Aggregate.STATE_LONGS;
    }
    rows++;
  }

  void add(Batch keyParts, Batch batch) throws IOException {
    groups.findAll(keyParts);
    for (int i = 0; i < aggregates.length; i++) {
      aggregates[i].add(batch, groups.state, groups.offsets, i * Aggregate.STATE_LONGS);
    }
    rows += batch.count;
  }

  void flushIfFull() throws IOException {
    if (table.count() >= SAMPLE_GROUPS && rows < table.count() * 1.05) {
      capacity = Math.min(capacity, SMALL_TABLE_BYTES);
    }
    long used = groups.bytesUsed();
    for (Aggregate aggregate : aggregates) {
      used += aggregate.bytesUsed();
    }
    if (used > capacity) {
      flushTable();
    }
  }

  private void flushTable() throws IOException {
    boolean ambiguous = groups.hasAmbiguousKeys();
    for (int group = 0; group < table.count(); group++) {
      writeGroup(group, ambiguous);
    }
    groups.clear();
    for (Aggregate aggregate : aggregates) {
      aggregate.clear();
    }
    rows = 0;
  }

  private void writeGroup(int group, boolean ambiguous) throws IOException {
    RowEncoder value =
        sorter.begin(table.groups.bytes(), table.start(group), table.length(group), ambiguous);
    for (int i = 0; i < aggregates.length; i++) {
      aggregates[i].writePartial(groups.state, group * stride + Aggregate.STATE_LONGS * i, value);
    }
    sorter.end();
  }

  @Override
  public void close() throws IOException {
    flushTable();
    sorter.flush();
  }
}
