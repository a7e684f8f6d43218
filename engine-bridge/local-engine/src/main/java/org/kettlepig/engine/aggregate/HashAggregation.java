package org.kettlepig.engine.aggregate;

import java.io.IOException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.stage.KeyExtractor;
import org.kettlepig.engine.stage.OperatorStage;
import org.kettlepig.engine.stage.Stage;

/** Aggregates a subtask's rows by key, in the table of its lane, before they reach a shuffle. */
public final class HashAggregation implements Stage {
  private static final int SIZE_CHECK_INTERVAL = 16;

  private final PhysicalOperator operator;
  private final KeyExtractor keys;
  private final AggregateTable table;
  private long rows;

  public HashAggregation(PhysicalOperator operator, KeyExtractor keys, AggregateTable table) {
    this.operator = operator;
    this.keys = keys;
    this.table = table;
  }

  @Override
  public boolean accept(Object[] row) throws IOException {
    try {
      table.add(keys.key(row), row);
    } catch (IOException | RuntimeException e) {
      throw OperatorStage.failure(operator, e);
    }
    if (++rows % SIZE_CHECK_INTERVAL == 0) {
      table.flushIfFull();
    }
    return true;
  }

  @Override
  public boolean accept(Batch batch) throws IOException {
    Batch parts = keys.keys(batch);
    if (parts == null) {
      return Stage.super.accept(batch);
    }
    try {
      table.add(parts, batch);
    } catch (IOException | RuntimeException e) {
      throw OperatorStage.failure(operator, e);
    }
    table.flushIfFull();
    return true;
  }

  /** The lane closes the table. */
  @Override
  public void finish() throws IOException {
    table.flushIfFull();
  }
}
