package org.kettlepig.worker.step.statistics;

import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.pig.tools.pigstats.JobStats;
import org.kettlepig.events.JobEnded;
import org.kettlepig.worker.runtime.EventChannel;

/**
 * Reports each job to the host when it ends. Pig submits a group of jobs and later names each, so a
 * job's start is the time of the last submission before that.
 */
public final class JobTimes {
  private final EventChannel channel;
  private final Set<JobStats> reported = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<String, Instant> starts = new HashMap<>();
  private Instant lastSubmission = Instant.now();

  public JobTimes(EventChannel channel) {
    this.channel = channel;
  }

  public synchronized void submitted() {
    lastSubmission = Instant.now();
  }

  synchronized void started(String jobId) {
    starts.putIfAbsent(jobId, lastSubmission);
  }

  /** May be called more than once for a job. */
  public synchronized void ended(JobStats job) {
    if (job.getState() != JobStats.JobState.UNKNOWN && reported.add(job)) {
      String aliases = Objects.toString(job.getAlias(), "");
      channel.send(
          JobEnded.of(
              Objects.toString(job.getJobId(), ""),
              aliases.isEmpty() ? List.of() : List.of(aliases.split(",")),
              Objects.toString(job.getFeature(), ""),
              job.isSuccessful(),
              starts.getOrDefault(job.getJobId(), lastSubmission),
              Instant.now()));
    }
  }

  synchronized void batchEnded(List<JobStats> jobs) {
    jobs.forEach(this::ended);
    reported.clear();
    starts.clear();
  }
}
