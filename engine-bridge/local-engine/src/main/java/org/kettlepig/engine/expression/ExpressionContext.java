package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.pig.EvalFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.data.Tuple;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.TaskMemory;

/** What the expressions of one pipeline share. */
public final class ExpressionContext {
  /** Gives the relations that the script uses as scalars. */
  public interface Scalars {
    /** Returns at least the first two rows, or all rows if there are fewer. */
    List<Tuple> rows(String file) throws IOException;
  }

  private final TaskMemory memory;
  private final Scalars scalars;

  /** The {@code finish} methods of the UDFs, to be called when the input has ended. */
  final List<Runnable> finishCallbacks = new ArrayList<>();

  /** The instances that all the pipelines of the phase use, or null if each needs its own. */
  final @Nullable Map<POUserFunc, EvalFunc<?>> sharedFunctions;

  /** Whether users' functions were found to keep nothing from one call to the next. */
  final boolean statelessFunctions;

  public ExpressionContext(
      TaskMemory memory,
      Scalars scalars,
      @Nullable Map<POUserFunc, EvalFunc<?>> sharedFunctions,
      boolean statelessFunctions) {
    this.statelessFunctions = statelessFunctions;
    this.sharedFunctions = sharedFunctions;
    this.memory = memory;
    this.scalars = scalars;
  }

  public TaskMemory memory() {
    return memory;
  }

  Scalars scalars() {
    return scalars;
  }

  public void finishFunctions() {
    finishCallbacks.forEach(Runnable::run);
  }
}
