package org.kettlepig.worker.backend.webhcat.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Event;
import org.kettlepig.events.Failure;
import org.kettlepig.events.JobEnded;
import org.kettlepig.events.Level;
import org.kettlepig.events.LogLine;
import org.kettlepig.events.Progress;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.runtime.journal.Journal;

/** Runs Pig's command line once through WebHCat, and follows it to its exit value. */
public final class RemotePig {
  private static final Messages MESSAGES = Messages.of(RemotePig.class);
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

  private static final int LAST_WITHOUT_SIGNAL = 128;

  /** How often a launcher that has ended is asked again for an exit value. */
  private static final int LAST_POLLS = 3;

  private final Configuration configuration;
  private final WebHcatApi server;
  private final Duration patience;
  private final Journal journal;
  private final Consumer<Event> events;

  public RemotePig(Configuration configuration, Journal journal, Consumer<Event> events) {
    this.configuration = configuration;
    this.server = new WebHcatApi(configuration);
    this.patience = ServerAccess.patience(configuration);
    this.journal = journal;
    this.events = events;
  }

  /**
   * Returns Pig's exit value, and throws if there is none. A failure is temporary only if nothing
   * was started. A job that may still be running stays in the journal, which kills it.
   *
   * @param exitFile where the launcher writes the exit value too; null without WebHDFS
   */
  public int run(List<NamedValue> form, @Nullable Path exitFile) throws IOException {
    Instant start = Instant.now();
    for (boolean first = true; ; first = false) {
      LauncherJob job = new LauncherJob(/* carriesScript= */ exitFile == null);
      Journal.Action forget = journal.record(job, configuration);
      String id;
      try {
        id = job.submit(server, form);
      } catch (ServerException e) {
        if (e.mayHaveActed()) {
          id = search(job, e);
        } else {
          forget.run();
          if (!e.isBusy() || hasPassed(patience, start)) {
            throw e;
          }
          log(first ? Level.BASIC : Level.DETAILED, "busy");
          pause(start);
          continue;
        }
      }
      journal.record(job, configuration);
      log(Level.BASIC, "submitted", id);
      int exitValue = follow(id, exitFile);
      // A Pig that a signal has ended could not kill its own jobs.
      if (exitValue <= LAST_WITHOUT_SIGNAL) {
        job.markOver();
        forget.run();
      }
      return exitValue;
    }
  }

  /** The submission is not sent again, since the script would then run twice. */
  private String search(LauncherJob job, ServerException lost) throws IOException {
    if (!lost.isFromService()) {
      log(Level.WARNING, "searching", lost.getMessage());
    }
    Instant start = Instant.now();
    while (true) {
      try {
        String id = job.find(server);
        if (id != null) {
          return id;
        }
        if (lost.isFromService()) {
          // WebHCat has finished with the request, so no job can appear later.
          List<String> unrecorded = job.adoptUnrecorded(server);
          journal.record(job, configuration);
          throw new Failure(
              unrecorded.isEmpty()
                  ? lost.diagnosis().transientIf(false)
                  : ServerException.explain(
                      "unrecorded", lost.getMessage(), String.join(", ", unrecorded)));
        }
      } catch (ServerException e) {
        log(Level.DETAILED, "unanswered", e.getMessage());
      }
      if (hasPassed(patience, start)) {
        throw new Failure(ServerException.explain("lost", lost.getMessage()));
      }
      pause(start);
    }
  }

  private int follow(String id, @Nullable Path exitFile) {
    Instant start = Instant.now();
    OptionalInt exitValue = OptionalInt.empty();
    try {
      exitValue = OptionalInt.of(awaitExitValue(id, exitFile, start));
      return exitValue.getAsInt();
    } finally {
      boolean succeeded = exitValue.equals(OptionalInt.of(0));
      events.accept(JobEnded.of(id, List.of(), "WEBHCAT", succeeded, start, Instant.now()));
    }
  }

  private int awaitExitValue(String id, @Nullable Path exitFile, Instant start) {
    Instant silentSince = null;
    int shownPercent = -1;
    int pollsAfterEnd = 0;
    for (; ; pause(start)) {
      LauncherStatus status;
      try {
        status = server.status(id);
        silentSince = null;
      } catch (ServerException e) {
        // Even "no such job" passes: the history server takes a job over some time after its end.
        OptionalInt written = read(exitFile);
        if (written.isPresent()) {
          return written.getAsInt();
        }
        log(silentSince == null ? Level.WARNING : Level.DETAILED, "unanswered", e.getMessage());
        silentSince = Objects.requireNonNullElseGet(silentSince, Instant::now);
        // Asking again with a password that is refused could lock the account.
        if (e.status() == 401 || hasPassed(patience, silentSince)) {
          throw new Failure(ServerException.explain("outOfReach", id, e.getMessage()));
        }
        continue;
      }
      int percent = status.percent().orElse(shownPercent);
      if (percent != shownPercent) {
        shownPercent = percent;
        events.accept(Progress.of(percent));
      }
      if (status.exitValue().isPresent()) {
        return status.exitValue().getAsInt();
      }
      if (status.hasEnded() && ++pollsAfterEnd > LAST_POLLS) {
        Diagnosis unknown =
            ServerException.explain("noExitValue", id, status.state(), status.failureInfo());
        return read(exitFile)
            .orElseThrow(() -> new Failure(unknown.withCause(unknown.cause().strip())));
      }
    }
  }

  private OptionalInt read(@Nullable Path exitFile) {
    if (exitFile == null) {
      return OptionalInt.empty();
    }
    try (InputStream in = exitFile.getFileSystem(configuration).open(exitFile)) {
      return OptionalInt.of(Integer.parseInt(new String(in.readNBytes(16), UTF_8).strip()));
    } catch (IOException | NumberFormatException notWritten) {
      return OptionalInt.empty();
    }
  }

  private static boolean hasPassed(Duration time, Instant since) {
    return !Instant.now().isBefore(since.plus(time));
  }

  /** A tenth of the time waited so far, so that a long job is asked about seldom. */
  static void pause(Instant since) {
    Duration tenth = Duration.between(since, Instant.now()).dividedBy(10);
    Uninterruptibles.sleepUninterruptibly(
        Comparators.min(Comparators.max(tenth, SHORTEST_PAUSE), LONGEST_PAUSE));
  }

  private void log(Level level, String key, @Nullable Object... arguments) {
    events.accept(LogLine.of(level, MESSAGES.get(key, arguments)));
  }
}
