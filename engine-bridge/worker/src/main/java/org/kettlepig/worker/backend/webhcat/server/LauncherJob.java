package org.kettlepig.worker.backend.webhcat.server;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Event;
import org.kettlepig.events.Level;
import org.kettlepig.events.LogLine;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.runtime.journal.JournalEntry;

/**
 * The journal's entry for one submission, which kills its job. The submission carries a tag, by
 * which the job is found if WebHCat's reply never arrives.
 */
final class LauncherJob implements JournalEntry {
  private static final long serialVersionUID = 1;
  private static final Messages MESSAGES = Messages.of(LauncherJob.class);

  /** Shorter than the time that the host gives a stopped worker. */
  private static final Duration KILL_LIMIT = Duration.ofSeconds(12);

  /** A job that WebHCat does not know by then was never started, or is long over. */
  private static final Duration APPEARS_WITHIN = Duration.ofMinutes(10);

  /** How far the cluster's clock may be behind. */
  private static final Duration CLOCK_ERROR = Duration.ofSeconds(2);

  /** Longer than WebHCat takes to record a job that it has started. */
  private static final Duration RECORDED_WITHIN = Duration.ofSeconds(3);

  private static final int JOBS_SEARCHED = 200;

  private final String tag = UUID.randomUUID().toString();
  private final Instant submitted = Instant.now();
  private final Set<String> otherJobs = ConcurrentHashMap.newKeySet();
  private final boolean carriesScript;
  private volatile @Nullable String id;

  // Another JVM that clears this entry knows none of these.
  private transient boolean isOfThisJvm = true;
  private transient volatile boolean needsNoKill;
  private transient boolean killed;
  private transient volatile List<String> unrecorded = List.of();

  /** A submission carries its script, or names a file that is removed when the run ends. */
  LauncherJob(boolean carriesScript) {
    this.carriesScript = carriesScript;
  }

  /** Call it once, after this entry is in the journal. */
  String submit(WebHcatApi server, List<NamedValue> form) throws ServerException {
    List<NamedValue> tagged = new ArrayList<>(form);
    tagged.add(0, NamedValue.of("arg", "-Dkettlepig.submission=" + tag));
    try {
      String given = server.submit(tagged);
      id = given;
      return given;
    } catch (ServerException e) {
      needsNoKill = !e.mayHaveActed();
      throw e;
    }
  }

  /** Pig has ended, or was never started. */
  void markOver() {
    needsNoKill = true;
  }

  /** The job's id; null if WebHCat has no job with this tag, so far. */
  @Nullable String find(WebHcatApi server) throws ServerException {
    if (id != null) {
      return id;
    }
    List<String> jobs = server.jobs();
    List<String> withoutRecord = new ArrayList<>();
    for (String job : jobs.subList(0, Math.min(jobs.size(), JOBS_SEARCHED))) {
      LauncherStatus status = id != null || otherJobs.contains(job) ? null : statusOf(job, server);
      if (status == null) {
        continue;
      }
      if (status.submittedFields().contains(tag)) {
        id = job;
      } else if (status.isUnrecordedSince(submitted.minus(CLOCK_ERROR))) {
        withoutRecord.add(job);
      } else if (!status.submittedFields().isEmpty()) {
        otherJobs.add(job);
      }
    }
    unrecorded = withoutRecord;
    return id;
  }

  /**
   * Called when WebHCat has failed the submission and {@link #find} has found no job. WebHCat
   * starts a job before it records the tag, and may have failed in between. Returns the user's new
   * launchers that stay unrecorded. If there is just one, it becomes this entry's job.
   */
  List<String> adoptUnrecorded(WebHcatApi server) throws ServerException {
    List<String> lasting = new ArrayList<>(unrecorded);
    if (!lasting.isEmpty()) {
      Uninterruptibles.sleepUninterruptibly(RECORDED_WITHIN);
      find(server);
      lasting.retainAll(unrecorded);
    }
    if (id == null && lasting.size() == 1) {
      id = lasting.get(0);
    }
    needsNoKill = id == null;
    return lasting;
  }

  private static @Nullable LauncherStatus statusOf(String job, WebHcatApi server)
      throws ServerException {
    try {
      return server.status(job);
    } catch (ServerException e) {
      // The list also has jobs that the history server has dropped.
      if (e.isFromService() && !e.isBusy()) {
        return null;
      }
      throw e;
    }
  }

  @Override
  public void clear(Configuration configuration) throws IOException {
    WebHcatApi server = new WebHcatApi(configuration);
    Instant start = Instant.now();
    Instant deadline = start.plus(KILL_LIMIT);
    Instant searchEnd = searchEnd(deadline, configuration);
    boolean isOld = start.isAfter(submitted.plus(APPEARS_WITHIN));
    while (!needsNoKill) {
      Instant now = Instant.now();
      try {
        String job = find(server);
        if (job != null) {
          kill(job, server);
          if (!needsNoKill && now.isAfter(deadline)) {
            throw new IOException(MESSAGES.get("kill.unconfirmed"));
          }
        } else if (isOld) {
          return;
        } else if (!needsNoKill && now.isAfter(searchEnd)) {
          throw new IOException(MESSAGES.get("kill.unfound"));
        } else if (!isOfThisJvm) {
          deadline = Instant.now().plus(KILL_LIMIT);
        }
      } catch (ServerException e) {
        if (isOld && e.status() == 400) {
          return;
        }
        if (now.isAfter(deadline) || e.status() == 401) {
          throw e;
        }
      }
      if (!needsNoKill) {
        RemotePig.pause(start);
      }
    }
  }

  /**
   * A stopped worker has little time, and then removes the script's file, without which a job that
   * starts later runs nothing. If there is no such file, the worker that cleans up after it waits
   * for the job as long as for one whose reply was lost.
   */
  private Instant searchEnd(Instant deadline, Configuration configuration) {
    Instant last = submitted.plus(ServerAccess.patience(configuration));
    if (isOfThisJvm) {
      return Comparators.min(deadline, last);
    }
    return carriesScript ? last : submitted;
  }

  /** Even a launcher that has ended is killed, since the jobs that Pig started may outlive it. */
  private void kill(String job, WebHcatApi server) throws ServerException {
    LauncherStatus reply = server.kill(job);
    LauncherStatus status = reply.hasEnded() ? reply : server.status(job);
    killed = status.state().equals("KILLED");
    needsNoKill = status.hasEnded();
  }

  @Override
  public List<Event> takeReport() {
    List<Event> report =
        killed ? List.of(LogLine.of(Level.BASIC, MESSAGES.get("killed", id))) : List.of();
    killed = false;
    return report;
  }

  @Override
  public String toString() {
    return id == null ? MESSAGES.get("job.unknown", tag) : MESSAGES.get("job", id);
  }
}
