package org.kettlepig.engine.stage;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A compiled expression. It belongs to one thread. */
public interface Expr {
  @Nullable Object eval(Object[] row) throws IOException;
}
