package org.kettlepig.engine.stage;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It belongs to one thread. */
public interface Expr {
  @Nullable Object eval(Object[] row) throws IOException;

  static Object[] evalAll(Expr[] expressions, Object[] row) throws IOException {
    Object[] values = new Object[expressions.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = expressions[i].eval(row);
    }
    return values;
  }
}
