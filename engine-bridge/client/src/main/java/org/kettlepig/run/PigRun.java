package org.kettlepig.run;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Outcome;
import org.kettlepig.events.Outcome.Status;
import org.kettlepig.host.Host;
import org.kettlepig.log.RunLog;
import org.kettlepig.log.Story;
import org.kettlepig.request.Request;
import org.kettlepig.request.Requests;
import org.kettlepig.request.Task;
import org.kettlepig.settings.Settings;

/** One run of a script, from the settings as typed to the last line of its log. */
public final class PigRun {
  private final Host host;
  private final @Nullable Request request;
  private final @Nullable Diagnosis refusal;

  private PigRun(Host host, @Nullable Request request, @Nullable Diagnosis refusal) {
    this.host = host;
    this.request = request;
    this.refusal = refusal;
  }

  /** Takes the host's variables as they are now, so that the run can go on in the background. */
  public static PigRun prepare(Settings settings, Host host) {
    try {
      return new PigRun(host, Requests.of(Task.RUN, settings, host), null);
    } catch (Failure e) {
      return new PigRun(host, null, e.diagnosis());
    }
  }

  /** Whether the settings are so wrong that {@link #execute} will fail at once. */
  public boolean isRefused() {
    return request == null;
  }

  /** Runs the script and tells its story. Every failure is in the result, and none is thrown. */
  public RunResult execute() {
    try (RunLog log = RunLog.open(host, request)) {
      Story story = new Story(log);
      Outcome outcome;
      if (request == null) {
        outcome =
            Outcome.of(Status.FAILED, Objects.requireNonNull(refusal), List.of(), Instant.now());
      } else {
        story.begin(request);
        outcome = Attempt.make(request, host, story.andThen(host::observe));
      }
      story.end(outcome);
      return RunResult.of(outcome, request, log.file());
    }
  }
}
