package org.kettlepig.patches;

import org.apache.pig.backend.hadoop.executionengine.TaskContext;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MRTaskContext;

/**
 * PigStatusReporter counts in the task that has started last. Where jobs run at once in one JVM,
 * that task may have ended, and warnings and counts of records are lost. So a MapReduce task's
 * thread keeps its own context. Any other thread still gets the last one.
 */
public final class TaskReports {
  private static final ThreadLocal<TaskContext<?>> OWN = new ThreadLocal<>();

  private TaskReports() {}

  /** Gets, and returns, each value that is written to the reporter's field. */
  public static TaskContext<?> written(TaskContext<?> context) {
    OWN.set(context instanceof MRTaskContext ? context : null);
    return context;
  }

  /** Gets each value that is read from that field, and returns the one to use. */
  public static TaskContext<?> read(TaskContext<?> shared) {
    TaskContext<?> own = OWN.get();
    return own == null ? shared : own;
  }
}
