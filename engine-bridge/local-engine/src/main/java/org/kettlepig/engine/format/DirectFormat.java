package org.kettlepig.engine.format;

import org.kettlepig.engine.task.Subtask;

/** The format of one load, which the engine reads without the loader. */
public interface DirectFormat {
  /** Whether a record can be read without those before it in the split of that index. */
  default boolean isDivisible(int split) {
    return true;
  }

  BatchReader newReader(int split, Subtask subtask);
}
