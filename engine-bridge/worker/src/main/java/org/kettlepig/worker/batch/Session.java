package org.kettlepig.worker.batch;

import java.io.IOException;
import java.util.List;
import org.apache.pig.PigServer;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.impl.PigContext;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.PigStats;

/** A Pig session whose every batch passes through our steps, the first one outermost. */
public final class Session extends PigServer {
  /** What Pig throws, in place of returning the statistics, under {@code stop.on.failure}. */
  private static final int STOPPED_ON_FAILURE = 6017;

  private final List<BatchStep> steps;

  public Session(PigContext context, List<BatchStep> steps) throws ExecException {
    super(context);
    this.steps = List.copyOf(steps);
  }

  @Override
  protected PigStats launchPlan(LogicalPlan plan, String jobName) throws ExecException {
    try {
      return launch(plan, jobName, 0);
    } catch (IOException e) {
      throw new ExecException(e);
    }
  }

  private PigStats launch(LogicalPlan plan, String jobName, int step) throws IOException {
    if (step < steps.size()) {
      return steps.get(step).around(plan, () -> launch(plan, jobName, step + 1));
    }
    try {
      return super.launchPlan(plan, jobName);
    } catch (ExecException e) {
      if (e.getErrorCode() == STOPPED_ON_FAILURE && !PigStats.get().isSuccessful()) {
        return PigStats.get();
      }
      throw e;
    }
  }
}
