package org.kettlepig.engine.stage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.PODistinct;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSort;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.InternalSortedBag;
import org.apache.pig.data.Tuple;
import org.kettlepig.engine.row.Bag;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.row.Workspace;

/** ORDER or DISTINCT in a nested block. Pig's own bags sort what does not fit in memory. */
public final class NestedSort extends Step {
  private final Comparator<Object[]> order;
  private final boolean distinct;
  private final long limit;
  private final Workspace workspace;
  private final Bag collected;

  private NestedSort(
      PhysicalOperator operator, Comparator<Object[]> order, Workspace workspace, Stage next) {
    super(operator, next);
    this.order = order;
    this.distinct = operator instanceof PODistinct;
    this.limit = distinct ? -1 : ((POSort) operator).getLimit();
    this.workspace = workspace;
    this.collected = workspace.newBag();
  }

  public static Stage distinct(PODistinct operator, Workspace workspace, Stage next) {
    return new NestedSort(operator, Rows::compareRows, workspace, next);
  }

  public static Stage order(POSort operator, Expr[] keys, Workspace workspace, Stage next) {
    List<Boolean> ascending = operator.getMAscCols();
    Comparator<Object[]> order =
        (a, b) -> {
          try {
            for (int i = 0; i < keys.length; i++) {
              int result = Rows.compare(keys[i].eval(a), keys[i].eval(b));
              if (result != 0) {
                return ascending.get(i) ? result : -result;
              }
            }
            return 0;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    return new NestedSort(operator, order, workspace, next);
  }

  @Override
  public boolean accept(Object[] row) {
    collected.add(Rows.tuple(row));
    return true;
  }

  @Override
  public void finish() throws IOException {
    Iterator<Object[]> sorted = collected.isSpilled() ? sortOnDisk() : sortInMemory();
    collected.clear();
    Object[] previous = null;
    for (long count = 0; count != limit && sorted.hasNext(); count++) {
      Object[] row = sorted.next();
      boolean repeated = distinct && previous != null && order.compare(previous, row) == 0;
      if (!repeated && !next.accept(row)) {
        break;
      }
      previous = row;
    }
    next.finish();
  }

  private Iterator<Object[]> sortInMemory() {
    List<Object[]> rows = new ArrayList<>((int) collected.size());
    for (Tuple tuple : collected) {
      rows.add(Rows.fields(tuple));
    }
    rows.sort(order);
    return rows.iterator();
  }

  private Iterator<Object[]> sortOnDisk() {
    // The bag counts its spills and merges them in rounds, so its share must not be tiny.
    float share =
        (float) Math.max(1 << 20, workspace.bagBytes()) / Runtime.getRuntime().maxMemory();
    DataBag bag =
        new InternalSortedBag(1, share, (a, b) -> order.compare(Rows.fields(a), Rows.fields(b)));
    bag.addAll(collected);
    Iterator<Tuple> tuples = bag.iterator();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return tuples.hasNext();
      }

      @Override
      public Object[] next() {
        return Rows.fields(tuples.next());
      }
    };
  }
}
