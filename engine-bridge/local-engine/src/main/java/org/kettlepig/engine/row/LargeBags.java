package org.kettlepig.engine.row;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.Tuple;
import org.kettlepig.engine.memory.Budget;
import org.kettlepig.engine.memory.Spool;

/**
 * Bags too large to be written inside a row. They stay on disk until the batch ends, and the row
 * holds their number.
 */
public final class LargeBags implements Closeable {
  private final List<Bag> bags = Collections.synchronizedList(new ArrayList<>());
  private final Spool spool;
  private final Budget budget;

  public LargeBags(Budget budget) {
    this.budget = budget;
    this.spool = new Spool(budget);
  }

  static boolean isLarge(DataBag bag) {
    return bag instanceof Bag ? ((Bag) bag).isSpilled() : bag.size() > 100_000;
  }

  int keep(DataBag bag) throws IOException {
    Bag copy = new Workspace(budget, spool, this).newBag();
    for (Tuple tuple : bag) {
      copy.add(tuple);
    }
    copy.spillAll();
    synchronized (bags) {
      bags.add(copy);
      return bags.size() - 1;
    }
  }

  Bag get(int number) {
    return bags.get(number);
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }
}
