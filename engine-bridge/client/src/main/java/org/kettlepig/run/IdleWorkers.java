package org.kettlepig.run;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.kettlepig.events.Failure;
import org.kettlepig.host.Installation;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.launch.WorkerProcess;
import org.kettlepig.request.Request;
import org.kettlepig.settings.JobProperties;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.settings.StartupProperties;
import org.kettlepig.settings.Trait;

/**
 * Keeps a worker for a few seconds after a run that left nothing in it, since a job's next entry
 * then runs several times as fast. It also holds a worker that was started ahead of its run.
 */
public final class IdleWorkers {
  private static final int MOST = 2;
  private static final int IDLE_SECONDS = 4;

  private static final List<Stay> STAYS = new ArrayList<>();

  /** Exists only while a worker is idle, so that it cannot hold the plugin's classes for ever. */
  private static final Thread AT_EXIT = new Thread(IdleWorkers::endAll, "kettle-pig idle workers");

  private IdleWorkers() {}

  /** Starts a worker, on another thread, for a local run with default settings that may follow. */
  public static CompletableFuture<Void> startAhead(Installation installation) {
    CompletableFuture<RunFolder> folder =
        CompletableFuture.supplyAsync(RunFolder::create, IdleWorkers::startThread);
    // On this thread, since two threads that initialise the same classes can deadlock.
    Settings settings =
        Settings.DEFAULTS
            .with(Setting.LOCAL, true)
            .with(Setting.WORKING_DIRECTORY, new File("").getAbsolutePath());
    return CompletableFuture.runAsync(
        () -> startUnused(settings, installation, folder), IdleWorkers::startThread);
  }

  private static void startThread(Runnable task) {
    new Thread(task, "kettle-pig early worker").start();
  }

  private static synchronized void startUnused(
      Settings settings, Installation installation, CompletableFuture<RunFolder> folder) {
    try {
      Stay stay = new Stay(WorkerProcess.start(settings, true, installation, folder.join()), false);
      if (!add(stay)) {
        stay.endWorker();
      }
    } catch (Failure | CompletionException reportedWhenTheRunStartsItsOwn) {
      if (!folder.isCompletedExceptionally()) {
        folder.join().delete();
      }
    }
  }

  static synchronized Optional<WorkerProcess> take(Request request, Installation installation) {
    Settings settings = request.settings();
    Optional<Stay> stay =
        STAYS.stream()
            .filter(idle -> idle.used ? isPlain(request) : settings.get(Setting.LOCAL))
            .filter(idle -> idle.worker.canServe(settings, installation))
            .findFirst();
    stay.ifPresent(IdleWorkers::remove);
    // One that was started in vain would compete with the right one.
    List.copyOf(STAYS).stream().filter(idle -> !idle.used).forEach(IdleWorkers::end);
    return stay.map(idle -> idle.worker);
  }

  /** Returns whether the worker is now in this class's care. */
  static synchronized boolean keep(WorkerProcess worker, Request served) {
    return isPlain(served) && add(new Stay(worker, true));
  }

  private static boolean add(Stay stay) {
    if (STAYS.size() == MOST) {
      // The newest is the likeliest to suit the next entry.
      end(STAYS.get(0));
    }
    try {
      if (STAYS.isEmpty()) {
        Runtime.getRuntime().addShutdownHook(AT_EXIT);
      }
    } catch (IllegalStateException hostIsExiting) {
      return false;
    }
    STAYS.add(stay);
    CompletableFuture.delayedExecutor(IDLE_SECONDS, SECONDS, Runnable::run)
        .execute(() -> end(stay));
    return true;
  }

  /** Whether the settings neither leave anything in a JVM nor need one that is new. */
  private static boolean isPlain(Request request) {
    Settings settings = request.settings();
    return settings.get(Setting.LOCAL)
        && StartupProperties.pigrc().isEmpty()
        && settings.get(Setting.PROPERTIES).stream()
            .allMatch(row -> !row.secret() && JobProperties.include(row.name()))
        && settings.get(Setting.PARAMETERS).stream().noneMatch(NamedValue::secret)
        && settings.equals(settings.withDefaultsFor(Trait.ENDS_WORKER));
  }

  private static synchronized void endAll() {
    List.copyOf(STAYS).forEach(IdleWorkers::end);
  }

  private static synchronized void end(Stay stay) {
    if (remove(stay)) {
      stay.endWorker();
    }
  }

  private static boolean remove(Stay stay) {
    boolean removed = STAYS.remove(stay);
    try {
      if (removed && STAYS.isEmpty()) {
        Runtime.getRuntime().removeShutdownHook(AT_EXIT);
      }
    } catch (IllegalStateException hostIsExiting) {
      // The hook is running, and may be the caller.
    }
    return removed;
  }

  /** One idle spell. A worker that is taken and kept again has a new one, with a new deadline. */
  private static final class Stay {
    final WorkerProcess worker;
    final boolean used;

    Stay(WorkerProcess worker, boolean used) {
      this.worker = worker;
      this.used = used;
    }

    void endWorker() {
      worker.close();
      worker.folder().delete();
    }
  }
}
