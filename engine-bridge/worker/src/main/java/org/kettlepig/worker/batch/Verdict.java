package org.kettlepig.worker.batch;

import java.io.IOException;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.settings.Setting;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.diagnosis.JobFailures;

/** Remembers a failed batch, which Pig forgets as soon as a later one succeeds. */
public final class Verdict implements BatchStep {
  private final boolean carryOn;
  private final JobFailures failures;
  private @Nullable Diagnosis firstFailure;

  public Verdict(Work work) {
    this.carryOn = work.settings().get(Setting.CONTINUE_ON_FAILURE);
    this.failures = new JobFailures(work);
  }

  @Override
  public PigStats around(LogicalPlan plan, Rest rest) throws IOException {
    PigStats stats = rest.launch();
    if (!stats.isSuccessful()) {
      if (firstFailure == null) {
        firstFailure = failures.explain(stats);
      }
      if (!carryOn) {
        throw new Failure(firstFailure);
      }
    }
    return stats;
  }

  /** Throws the first failure, if there was one. */
  public void requireSuccess() {
    if (firstFailure != null) {
      throw new Failure(firstFailure);
    }
  }
}
