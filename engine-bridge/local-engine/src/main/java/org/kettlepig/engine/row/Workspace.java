package org.kettlepig.engine.row;

import org.kettlepig.engine.memory.Budget;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.memory.Spool;

/** Where one thread makes bags, encoders and decoders. Its bags last as long as its spool. */
public final class Workspace {
  private final Budget budget;
  private final Spool spool;
  private final LargeBags largeBags;
  private final long bagBytes;

  public Workspace(Budget budget, Spool spool, LargeBags largeBags) {
    this.budget = budget;
    this.spool = spool;
    this.largeBags = largeBags;
    this.bagBytes = budget.workingBytes() / 4;
  }

  public Budget budget() {
    return budget;
  }

  public Bag newBag() {
    return new Bag(this);
  }

  public Encoder encoder(ByteSink out) {
    return new Encoder(out, largeBags);
  }

  public Decoder decoder() {
    return new Decoder(this);
  }

  /** The heap that one bag may fill. */
  public long bagBytes() {
    return bagBytes;
  }

  /** A spool that ends with this workspace at the latest. */
  public Spool newSpool() {
    return spool.child();
  }

  Spool spool() {
    return spool;
  }

  LargeBags largeBags() {
    return largeBags;
  }
}
