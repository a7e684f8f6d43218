package org.kettlepig.engine.aggregate;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.kettlepig.engine.row.Encoder;
import org.kettlepig.engine.shuffle.GroupWriter;
import org.kettlepig.engine.shuffle.RecordSorter;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.stage.Step;

/**
 * Aggregates rows by key before they reach a shuffle, and passes on partial results whenever its
 * table is full. With no functions, it drops DISTINCT's duplicates.
 */
public final class HashAggregation implements Stage {
  private final PhysicalOperator operator;
  private final Expr key;
  private final Aggregate[] aggregates;

  private final RecordSorter sorter;
  private final long capacity;
  private final int stride;
  private final GroupTable table = new GroupTable();
  private final GroupWriter groups;
  private long[] state = new long[64];

  /** The functions of a FOREACH that Pig has made for its combiner, if all of them are known. */
  public static final class Functions {
    public static final Functions NONE = new Functions(List.of());

    private final List<Aggregate> aggregates;

    private Functions(List<Aggregate> aggregates) {
      this.aggregates = aggregates;
    }

    public static Optional<Functions> of(POForEach initial) throws IOException {
      List<PhysicalPlan> plans = initial.getInputPlans();
      List<Aggregate> known = new ArrayList<>();
      // The first item is the key.
      for (PhysicalPlan plan : plans.subList(1, plans.size())) {
        Aggregate.of(plan).ifPresent(known::add);
      }
      return known.size() == plans.size() - 1
          ? Optional.of(new Functions(known))
          : Optional.empty();
    }
  }

  public HashAggregation(
      PhysicalOperator operator, Expr key, Functions functions, RecordSorter sorter, long bytes) {
    this.operator = operator;
    this.key = key;
    this.aggregates = functions.aggregates.toArray(new Aggregate[0]);

    this.sorter = sorter;
    this.capacity = Math.min(1 << 28, bytes / 2);
    this.stride = 2 * aggregates.length;
    this.groups = sorter.groupWriter(table.groups);
  }

  @Override
  public boolean accept(Object[] row) throws IOException {
    try {
      groups.write(key.eval(row));
      int at = table.find() * stride;
      if (at + stride > state.length) {
        state = Arrays.copyOf(state, (at + stride) * 2);
      }
      for (Aggregate aggregate : aggregates) {
        aggregate.add(row, state, at);
        at += 2;
      }
    } catch (IOException | RuntimeException e) {
      throw Step.failure(operator, e);
    }
    if (table.bytesUsed() + (long) table.count() * stride * Long.BYTES > capacity) {
      emptyTable();
    }
    return true;
  }

  private void emptyTable() throws IOException {
    boolean ambiguous = groups.wroteAmbiguous();
    for (int group = 0; group < table.count(); group++) {
      Encoder value =
          sorter.begin(table.groups.bytes(), table.start(group), table.length(group), ambiguous);
      value.rowHeader(aggregates.length);
      for (int i = 0; i < aggregates.length; i++) {
        aggregates[i].writePartial(state, group * stride + 2 * i, value);
      }
      sorter.end();
    }
    table.clear();
    Arrays.fill(state, 0);
  }

  @Override
  public void finish() throws IOException {
    emptyTable();
    sorter.flush();
  }
}
