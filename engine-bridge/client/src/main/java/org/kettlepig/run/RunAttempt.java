package org.kettlepig.run;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Event;
import org.kettlepig.events.Fact;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Level;
import org.kettlepig.events.LogLine;
import org.kettlepig.events.Outcome;
import org.kettlepig.events.Outcome.Status;
import org.kettlepig.host.Host;
import org.kettlepig.launch.MemoryBudget;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.launch.WorkerProcess;
import org.kettlepig.request.ClusterAccess;
import org.kettlepig.request.Request;
import org.kettlepig.text.Messages;

/** Runs a script once, in a worker, and cleans up what the run leaves behind. */
final class RunAttempt {
  private static final Messages MESSAGES = Messages.of(RunAttempt.class);
  private static final int CLEAN_UP_SECONDS = 60;

  /** It may have to wait five minutes for the job of an unanswered submission. */
  private static final int WEBHCAT_CLEAN_UP_SECONDS = 360;

  private RunAttempt() {}

  static Outcome make(
      Request.Run request, Host host, Consumer<Event> listener, BooleanSupplier listenerIsFull) {
    Instant start = Instant.now();
    try {
      Runnable onWait = () -> listener.accept(LogLine.of(Level.BASIC, MESSAGES.get("queued")));
      if (MemoryBudget.OF_THIS_HOST.acquire(request.settings(), onWait, host::isStopped)) {
        try {
          return inWorker(request, host, listener, listenerIsFull);
        } finally {
          MemoryBudget.OF_THIS_HOST.release(request.settings());
        }
      }
    } catch (Failure e) {
      return Outcome.of(Status.FAILED, e.diagnosis(), List.of(), start);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return Outcome.of(Status.STOPPED, WorkerExchange.stopped(), List.of(), start);
  }

  private static Outcome inWorker(
      Request.Run request, Host host, Consumer<Event> listener, BooleanSupplier listenerIsFull) {
    Optional<WorkerProcess> idle = IdleWorkers.take(request, host.installation());
    RunFolder folder = idle.map(WorkerProcess::folder).orElseGet(RunFolder::create);
    WorkerProcess worker = null;
    WorkerExchange exchange = null;
    boolean kept = false;
    List<Fact> facts = new ArrayList<>();
    ClusterAccess cluster = request.cluster();
    Outcome outcome;
    try {
      worker = idle.orElseGet(() -> WorkerProcess.start(request, host.installation(), folder));
      exchange = new WorkerExchange(worker, request, host, listener).pausingWhile(listenerIsFull);
      outcome = exchange.follow(host::isStopped);
      facts.addAll(outcome.facts());
      cluster = cluster.withProperties(exchange.fileSystemProperties());
      kept =
          outcome.succeeded() && exchange.leftWorkerReusable() && IdleWorkers.keep(worker, request);
    } finally {
      if (!kept) {
        if (worker != null) {
          worker.close();
        }
        if (folder.hasLeftovers()) {
          int limit =
              request.settings().usesWebHcat() ? WEBHCAT_CLEAN_UP_SECONDS : CLEAN_UP_SECONDS;
          Request cleanUp = Request.CleanUp.of(request.launch().withTimeout(limit), cluster);
          cleanUp(cleanUp, host, folder, addingTo(facts, listener));
        }
      }
      if (exchange != null) {
        exchange.endDeliveries();
      }
      if (!kept) {
        folder.delete();
      }
    }
    return Outcome.of(outcome.status(), outcome.diagnosis(), facts, outcome.start());
  }

  /** Recovery reports a commit that it finishes, which the killed worker may have done too. */
  private static Consumer<Event> addingTo(List<Fact> facts, Consumer<Event> listener) {
    return event -> {
      if (!(event instanceof Fact)) {
        listener.accept(event);
      } else if (!facts.contains(event)) {
        facts.add((Fact) event);
        listener.accept(event);
      }
    };
  }

  /** Only a worker can reach the cluster, so a second one cleans up after the first. */
  private static void cleanUp(
      Request request, Host host, RunFolder folder, Consumer<Event> listener) {
    boolean interrupted = Thread.interrupted();
    Diagnosis failure;
    try (WorkerProcess worker = WorkerProcess.start(request, host.installation(), folder)) {
      failure =
          new WorkerExchange(worker, request, host, listener).complete(() -> false).diagnosis();
    } catch (Failure e) {
      failure = e.diagnosis();
    }
    if (failure != null) {
      listener.accept(LogLine.of(Level.WARNING, MESSAGES.get("cleanUp.failed", failure.cause())));
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
