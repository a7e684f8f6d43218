package org.kettlepig.engine.expression;

import dk.brics.automaton.RunAutomaton;
import java.io.IOException;
import java.util.List;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.stage.ColumnExpr;

/** MATCHES for batches. If Pig has made an automaton of the pattern, it runs on ASCII bytes. */
final class ColumnMatches implements ColumnExpr {
  private final Matches matches;
  private final List<ColumnExpr> operands;
  private final RowFallback fallback;
  private final BatchColumn result = new BatchColumn();
  private @Nullable RunAutomaton automaton;

  /** The state that accepts whatever follows, as at the end of {@code .*word.*}, or else -1. */
  private int acceptsAll = -1;

  ColumnMatches(Matches matches, List<ColumnExpr> operands, RowFallback fallback) {
    this.matches = matches;
    this.operands = operands;
    this.fallback = fallback;
  }

  @Override
  public BatchColumn eval(Batch batch) throws IOException {
    BatchColumn[] columns = {operands.get(0).eval(batch), operands.get(1).eval(batch)};
    if (automaton == null) {
      findAutomaton();
    }
    RunAutomaton known = automaton;
    result.reset(batch.size());
    for (int i = 0; i < batch.count; i++) {
      int row = batch.rows[i];
      if (known == null
          || columns[0].types[row] != DataType.CHARARRAY
          || !match(known, columns[0], row)) {
        fallback.apply(result, row, columns);
      }
    }
    return result;
  }

  private void findAutomaton() {
    RunAutomaton found = matches.automaton();
    for (int state = 0; found != null && state < found.getSize(); state++) {
      boolean stays = found.isAccept(state);
      for (char c : found.getCharIntervals()) {
        stays &= found.step(state, c) == state;
      }
      acceptsAll = stays ? state : acceptsAll;
    }
    automaton = found;
  }

  /** Returns false if it needs a character that is not ASCII. */
  private boolean match(RunAutomaton known, BatchColumn texts, int row) {
    int state = known.getInitialState();
    int end = BatchColumn.end(texts.values[row]);
    for (int at = BatchColumn.start(texts.values[row]);
        at < end && state >= 0 && state != acceptsAll;
        at++) {
      if (texts.bytes[at] < 0) {
        return false;
      }
      state = known.step(state, (char) texts.bytes[at]);
    }
    result.setBoolean(row, state >= 0 && known.isAccept(state));
    return true;
  }
}
