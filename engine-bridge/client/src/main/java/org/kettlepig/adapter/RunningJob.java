package org.kettlepig.adapter;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A Kettle job or a Hop workflow while it runs. */
public interface RunningJob {
  /** The job that started this one as a sub-job. */
  @Nullable RunningJob parent();

  boolean isStopped();

  void setVariable(String name, String value);

  /** The job's own map for plugins' data. Not thread-safe. */
  Map<String, Object> attachments();

  /**
   * Runs the action after the last entry, ahead of the host's own listeners, which record the
   * result or commit by it. Meanwhile the job shows as running, so that it can be stopped.
   */
  void beforeEnd(Runnable action);

  /** The job's final result. Valid only within an action given to {@link #beforeEnd}. */
  JobResult result();
}
