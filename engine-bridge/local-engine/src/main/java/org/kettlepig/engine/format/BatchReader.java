package org.kettlepig.engine.format;

import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;

/** Reads a subtask's ranges of files, one after another, to the rows that their loader gives. */
public interface BatchReader {
  /** Moves to the start of a range. The caller closes the result when it has read the rows. */
  Closeable open(FileSplit range) throws IOException;

  /** Returns null at the end of the range. A batch is valid until the next call. */
  @Nullable Batch next(int maxRows) throws IOException;
}
