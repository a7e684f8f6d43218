package org.kettlepig.worker.diagnosis;

import java.util.concurrent.atomic.AtomicReference;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.worker.Work;

/** Finds out why a batch's jobs failed. */
public final class JobFailures {
  private final Work work;
  private final AtomicReference<Throwable> logged = new AtomicReference<>();

  public JobFailures(Work work) {
    this.work = work;
    // A local task's exception is only logged; Pig then says "Job failed!".
    work.log()
        .observe(
            event -> {
              if (event.getThrowableInformation() != null
                  && event.getLoggerName().matches(".*\\.(LocalJobRunner|PigJobControl)")) {
                logged.compareAndSet(null, event.getThrowableInformation().getThrowable());
              }
            });
  }

  public Diagnosis explain(PigStats stats) {
    Throwable thrown = logged.getAndSet(null);
    if (thrown != null) {
      return Diagnoses.of(thrown, work);
    }
    for (JobStats job : stats.getJobGraph().getFailedJobs()) {
      if (job.getException() != null) {
        return Diagnoses.of(job.getException(), work);
      }
    }
    return Diagnosis.of(stats.getDisplayString());
  }
}
