package org.kettlepig.engine.task;

import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.kettlepig.engine.row.Workspace;

/**
 * What one thread works on at a time: one of the tasks that Hadoop would run, or a consecutive
 * share of it.
 */
public final class Piece {
  private final int number;
  private final int share;
  private final int shares;
  private final TaskAttemptContext context;
  private final Workspace workspace;
  private final BooleanSupplier cancelled;

  Piece(
      int number,
      int share,
      int shares,
      TaskAttemptContext context,
      Workspace workspace,
      BooleanSupplier cancelled) {
    this.number = number;
    this.share = share;
    this.shares = shares;
    this.context = context;
    this.workspace = workspace;
    this.cancelled = cancelled;
  }

  /** Its place among all the pieces of its phase. */
  public int number() {
    return number;
  }

  public int task() {
    return context.getTaskAttemptID().getTaskID().getId();
  }

  /** Its place among the pieces of its task. */
  public int share() {
    return share;
  }

  public int shares() {
    return shares;
  }

  public TaskAttemptContext context() {
    return context;
  }

  public Workspace workspace() {
    return workspace;
  }

  /** Throws if its result is no longer wanted. Called every few thousand rows. */
  public void checkWanted() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException("The job was stopped");
    }
  }
}
