package org.kettlepig.worker.analysis.diagnosis;

import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.MemoryUsers;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.language.syntax.LineMap;
import org.kettlepig.worker.pigcompat.failures.LocalJobCrashes;
import org.kettlepig.worker.pigcompat.failures.LoggedJobError;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.LogBridge;
import org.kettlepig.worker.runtime.journal.Journal;

/** Finds out why a batch's jobs failed. */
public final class JobFailures {
  private static final Messages MESSAGES = Messages.of(JobFailures.class);

  private final FixAdvice advice;
  private final EventChannel channel;
  private final Journal journal;
  private final LineMap lineMap;
  private final LoggedJobError logged;

  public JobFailures(
      FixAdvice advice, EventChannel channel, Journal journal, LogBridge log, LineMap lineMap) {
    this.advice = advice;
    this.channel = channel;
    this.journal = journal;
    this.lineMap = lineMap;
    this.logged = new LoggedJobError(log);
  }

  /** Runs a batch. */
  public interface Launch {
    PigStats run() throws IOException;
  }

  /** Launches the plan, and explains those failures that leave no statistics. */
  public PigStats watch(LogicalPlan plan, Launch launch) throws IOException {
    List<CallSite> calls = CallSite.allIn(plan);
    channel.send(MemoryUsers.of(MemorySuspects.in(plan, calls, lineMap)));
    try (LocalJobCrashes crashes = new LocalJobCrashes(channel, thrown -> endRun(thrown, calls))) {
      return launch.run();
    } catch (IOException | RuntimeException | LinkageError thrown) {
      if (Failure.within(thrown).isPresent()
          || FailureExplainer.causesOf(thrown).isFromPlanning()) {
        throw thrown;
      }
      throw new Failure(FailureExplainer.ofJob(thrown, advice, lineMap, calls, Set.of()));
    } finally {

      channel.send(MemoryUsers.of(List.of()));
    }
  }

  private void endRun(Throwable thrown, List<CallSite> calls) {
    journal.close(channel);
    channel.finish(FailureExplainer.ofJob(thrown, advice, lineMap, calls, Set.of()));
  }

  public Diagnosis explain(PigStats stats, LogicalPlan plan) throws FrontendException {
    List<CallSite> calls = CallSite.allIn(plan);
    Throwable thrown = logged.take();
    Set<String> aliases = new LinkedHashSet<>();
    String message = stats.getErrorMessage();
    for (JobStats job : stats.getJobGraph().getFailedJobs()) {
      aliases.addAll(List.of(Objects.toString(job.getAlias(), "").split(",")));
      thrown = thrown == null ? job.getException() : thrown;
      message = message == null ? job.getErrorMessage() : message;
    }
    if (thrown != null) {
      return FailureExplainer.ofJob(thrown, advice, lineMap, calls, aliases);
    }
    if (message != null && !message.isBlank() && !message.startsWith("Job failed")) {
      return FailureExplainer.ofJob(new Exception(message), advice, lineMap, calls, aliases)
          .withTrace(message);
    }
    return Diagnosis.of(MESSAGES, "job", String.join(",", aliases))
        .withTrace(stats.getDisplayString());
  }
}
