package org.kettlepig.engine.stage;

import java.io.IOException;
import java.util.List;

/** Gives each row to every branch that still wants rows. */
public final class SplitStage implements Stage {
  private final Stage[] branches;
  private final boolean[] satisfied;

  public SplitStage(List<Stage> branches) {
    this.branches = branches.toArray(new Stage[0]);
    this.satisfied = new boolean[branches.size()];
  }

  @Override
  public boolean accept(Object[] row) throws IOException {
    for (int i = 0; i < branches.length; i++) {
      satisfied[i] = satisfied[i] || !branches[i].accept(row);
    }
    // Pig, too, goes on working out rows that no branch takes, and warns of bad ones.
    return true;
  }

  @Override
  public void finish() throws IOException {
    for (Stage branch : branches) {
      branch.finish();
    }
  }
}
