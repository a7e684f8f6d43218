package org.kettlepig.worker.diagnosis;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.syntax.Listing;

/** Finds out why a batch's jobs failed. */
public final class JobFailures {
  private static final Messages MESSAGES = Messages.of(JobFailures.class);

  private final Work work;
  private final Listing listing;
  private final AtomicReference<Throwable> logged = new AtomicReference<>();

  public JobFailures(Work work, Listing listing) {
    this.work = work;
    this.listing = listing;
    // Why a local task or a submission failed is only logged; Pig then says "Job failed!".
    work.log()
        .observe(
            event -> {
              if (event.getThrowableInformation() != null
                  && event.getLoggerName().matches(".*\\.(LocalJobRunner|ControlledJob)")) {
                logged.compareAndSet(null, event.getThrowableInformation().getThrowable());
              }
            });
  }

  public Diagnosis explain(PigStats stats) {
    Throwable thrown = logged.getAndSet(null);
    Set<String> aliases = new LinkedHashSet<>();
    String message = stats.getErrorMessage();
    for (JobStats job : stats.getJobGraph().getFailedJobs()) {
      aliases.addAll(List.of(Objects.toString(job.getAlias(), "").split(",")));
      thrown = thrown == null ? job.getException() : thrown;
      message = message == null ? job.getErrorMessage() : message;
    }
    if (thrown != null) {
      return Diagnoses.ofJob(thrown, work, listing, aliases);
    }
    if (message != null && !message.isBlank() && !message.startsWith("Job failed")) {
      return Diagnoses.ofJob(new Exception(message), work, listing, aliases).withTrace(message);
    }
    return Diagnosis.of(MESSAGES.get("job", String.join(",", aliases)))
        .withFix(MESSAGES.get("job.fix"))
        .withTrace(stats.getDisplayString());
  }
}
