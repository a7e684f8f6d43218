package org.kettlepig.worker.step.statistics;

import java.time.Duration;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.plan.OperatorPlan;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigProgressNotificationListener;
import org.kettlepig.events.Progress;
import org.kettlepig.worker.runtime.EventChannel;

/** Forwards Pig's progress, except for 100%, which Pig also reports for a failed batch. */
public final class ProgressListener implements PigProgressNotificationListener {
  /** How often the records so far are sent while the percentage stands still. */
  private static final long REPEAT_NANOS = Duration.ofSeconds(1).toNanos();

  private final EventChannel channel;
  private final PigContext context;
  private final JobTimes times;
  private int last = -1;
  private long lastSent;

  public ProgressListener(EventChannel channel, PigContext context, JobTimes times) {
    this.context = context;
    this.channel = channel;
    this.times = times;
  }

  @Override
  public void launchStartedNotification(String script, int jobs) {
    last = -1;
    progressUpdatedNotification(script, 0);
  }

  @Override
  public void progressUpdatedNotification(String script, int percent) {
    boolean due = percent == last && System.nanoTime() - lastSent > REPEAT_NANOS;
    if ((percent > last || due) && percent < 100) {
      last = percent;
      lastSent = System.nanoTime();
      channel.send(Progress.of(percent, StatementFigures.running(context)));
    }
  }

  @Override
  public void initialPlanNotification(String script, OperatorPlan<?> plan) {}

  @Override
  public void jobsSubmittedNotification(String script, int jobs) {
    times.submitted();
  }

  @Override
  public void jobStartedNotification(String script, String jobId) {
    times.started(jobId);
  }

  @Override
  public void jobFinishedNotification(String script, JobStats job) {
    times.ended(job);
  }

  @Override
  public void jobFailedNotification(String script, JobStats job) {
    times.ended(job);
  }

  @Override
  public void outputCompletedNotification(String script, OutputStats output) {}

  @Override
  public void launchCompletedNotification(String script, int succeeded) {}
}
