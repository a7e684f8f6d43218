package org.kettlepig.engine;

import org.apache.pig.impl.plan.OperatorPlan;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigProgressNotificationListener;

/** Counts the jobs that have started and not ended. */
final class RunningJobs implements PigProgressNotificationListener {
  int most;
  private int now;

  @Override
  public void jobStartedNotification(String script, String jobId) {
    most = Math.max(most, ++now);
  }

  @Override
  public void jobFinishedNotification(String script, JobStats job) {
    now--;
  }

  @Override
  public void jobFailedNotification(String script, JobStats job) {
    now--;
  }

  @Override
  public void initialPlanNotification(String script, OperatorPlan<?> plan) {}

  @Override
  public void launchStartedNotification(String script, int jobs) {}

  @Override
  public void jobsSubmittedNotification(String script, int jobs) {}

  @Override
  public void outputCompletedNotification(String script, OutputStats output) {}

  @Override
  public void progressUpdatedNotification(String script, int percent) {}

  @Override
  public void launchCompletedNotification(String script, int succeeded) {}
}
