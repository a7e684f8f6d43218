package org.kettlepig.engine.stage;

import org.kettlepig.engine.row.Bag;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.row.Workspace;

/** The end of a nested pipeline. */
public final class BagCollector implements Stage {
  private final Workspace workspace;
  private Bag bag;

  public BagCollector(Workspace workspace) {
    this.workspace = workspace;
    this.bag = workspace.newBag();
  }

  @Override
  public boolean accept(Object[] row) {
    bag.add(Rows.tuple(row));
    return true;
  }

  @Override
  public void finish() {}

  /** The rows since the last call. */
  public Bag take() {
    Bag full = bag;
    bag = workspace.newBag();
    return full;
  }
}
