package org.kettlepig.engine.task;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.kettlepig.engine.row.TaskMemory;

/**
 * The unit of work of a thread: one of the tasks that Hadoop would run, or a consecutive part of
 * it.
 */
public final class Subtask {
  private final int number;
  private final int indexInTask;
  private final int countInTask;
  private final Lane lane;
  private final TaskAttemptContext context;
  private final TaskMemory memory;
  private final BooleanSupplier cancelled;
  private final List<Closeable> onSuccess = new ArrayList<>();
  private final List<Closeable> onFailure = new ArrayList<>();

  Subtask(
      int number,
      int indexInTask,
      int countInTask,
      Lane lane,
      TaskAttemptContext context,
      TaskMemory memory,
      BooleanSupplier cancelled) {
    this.number = number;
    this.indexInTask = indexInTask;
    this.countInTask = countInTask;
    this.lane = lane;
    this.context = context;
    this.memory = memory;
    this.cancelled = cancelled;
  }

  /** Its index among all the subtasks of its phase. */
  public int number() {
    return number;
  }

  public int task() {
    return context.getTaskAttemptID().getTaskID().getId();
  }

  /** Its index among the subtasks of its task. */
  public int indexInTask() {
    return indexInTask;
  }

  public int countInTask() {
    return countInTask;
  }

  public Lane lane() {
    return lane;
  }

  public TaskAttemptContext context() {
    return context;
  }

  public TaskMemory memory() {
    return memory;
  }

  /** Adds an action to run after the subtask's work has succeeded. */
  public void onSuccess(Closeable step) {
    onSuccess.add(step);
  }

  /** Adds an action to run after a failure. A failure of the action itself is ignored. */
  public void onFailure(Closeable step) {
    onFailure.add(step);
  }

  void run(MapReduceTask.Work work) throws IOException, InterruptedException {
    try {
      work.run(this);
      lane.endSubtask();
      for (Closeable step : onSuccess) {
        step.close();
      }
      onFailure.clear();
    } finally {
      IOUtils.cleanupWithLogger(null, onFailure.toArray(new Closeable[0]));
    }
  }

  /** Throws if the job was stopped or an earlier subtask failed. Called every few thousand rows. */
  public void checkCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException("The job was stopped");
    }
  }
}
