package org.kettlepig.engine.aggregate;

import java.io.IOException;
import org.kettlepig.engine.row.Decoder;
import org.kettlepig.engine.row.Encoder;
import org.kettlepig.engine.stage.Expr;

/** COUNT and COUNT_STAR. */
final class Count implements Aggregate {
  private final Expr argument;
  private final boolean countsNulls;

  Count(Operation operation, Expr argument) {
    this.argument = argument;
    this.countsNulls = operation == Operation.COUNT_STAR;
  }

  @Override
  public void add(Object[] row, long[] state, int at) throws IOException {
    if (argument.eval(row) != null || countsNulls) {
      state[at]++;
    }
  }

  @Override
  public void writePartial(long[] state, int at, Encoder out) {
    out.longInteger(state[at]);
  }

  @Override
  public void mergePartial(Decoder in, long[] state, int at) {
    state[at] += in.longInteger();
  }

  @Override
  public Object result(long[] state, int at) {
    return state[at];
  }
}
