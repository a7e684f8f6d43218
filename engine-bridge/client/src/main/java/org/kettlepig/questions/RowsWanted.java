package org.kettlepig.questions;

import org.kettlepig.events.Failure;
import org.kettlepig.events.PackedRows;
import org.kettlepig.events.Rows;
import org.kettlepig.host.Host;
import org.kettlepig.text.Messages;

/** Asks for the incoming rows from one on. The answer has as many as make one message. */
public final class RowsWanted implements Question<Rows> {
  private static final long serialVersionUID = 1;
  private static final Messages MESSAGES = Messages.of(RowsWanted.class);
  private static final int MOST_BYTES = 4 << 20;

  private final int first;
  private final long most;

  /** The first row has the number 0. An answer without rows still has the columns. */
  public RowsWanted(int first, long most) {
    this.first = first;
    this.most = most;
  }

  @Override
  public Rows answer(Host host) {
    Rows all = host.incomingRows();
    if (all == null) {
      throw new Failure(MESSAGES, "rows.noJob", Rows.LOCATION);
    }
    PackedRows page = new PackedRows();
    long count = Math.min(most, all.values().size() - first);
    while (page.size() < count && page.bytes() < MOST_BYTES) {
      page.add(all.values().get(first + page.size()));
    }
    return Rows.of(all.alias(), all.columns(), page);
  }
}
