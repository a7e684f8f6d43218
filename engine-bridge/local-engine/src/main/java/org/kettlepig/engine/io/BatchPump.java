package org.kettlepig.engine.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.expression.OperatorCompiler;
import org.kettlepig.engine.format.BatchReader;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Subtask;

/** Pushes the batches of a {@link BatchReader} into a subtask's pipeline. */
final class BatchPump {
  private BatchPump() {}

  /** Returns the number of rows. */
  static long read(
      BatchReader reader,
      List<FileSplit> ranges,
      Subtask subtask,
      OperatorCompiler.Downstream pipeline)
      throws IOException {
    Stage stage = pipeline.build(true);
    boolean wantsRows = true;
    long rows = 0;
    for (FileSplit range : ranges) {
      try (Closeable file = reader.open(range)) {
        for (Batch batch = next(reader, subtask); batch != null; batch = next(reader, subtask)) {
          // Beyond a LIMIT, Pig still reads and counts the rows.
          rows += batch.count;
          wantsRows = wantsRows && (batch.count == 0 || stage.accept(batch));
        }
      }
    }
    stage.finish();
    return rows;
  }

  /** Fails as Pig does if a loader fails. */
  private static @Nullable Batch next(BatchReader reader, Subtask subtask) throws IOException {
    subtask.checkCancelled();
    try {
      return reader.next(subtask.memory().budget().batchRows());
    } catch (IOException | RuntimeException e) {
      throw new IOException(e);
    }
  }
}
