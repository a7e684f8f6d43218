package org.kettlepig.worker.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Level;
import org.kettlepig.launch.ChildProcesses;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.runtime.journal.Journal;

/**
 * Ends the worker before its request is finished. After a finished request, the host ends the
 * worker.
 */
public final class WorkerShutdown {
  private static final Messages MESSAGES = Messages.of(WorkerShutdown.class);
  private static final Duration CLEAN_UP_LIMIT = Duration.ofMinutes(2);

  private final EventChannel channel;
  private final Journal journal;
  private final RunFolder folder;

  public WorkerShutdown(EventChannel channel, Journal journal, RunFolder folder) {
    this.channel = channel;
    this.journal = journal;
    this.folder = folder;
  }

  /** The host has asked for a stop, or has died. */
  public void abort() {
    end(() -> {});
  }

  /** The JVM is shutting down: the user's code called {@code System.exit}, or a signal came. */
  public void exitCalled() {
    Diagnosis failure = callToExit().orElse(Diagnosis.of(MESSAGES.get("signal")));
    end(() -> channel.finish(failure));
  }

  /** The worker itself has failed, outside any request's own handling. */
  public void broke(Throwable thrown) {
    fail(Diagnosis.of(thrown.toString()).withTraceOf(thrown));
  }

  public void fail(Diagnosis failure) {
    end(() -> channel.finish(failure));
  }

  /** Synchronized so that a second caller blocks until the JVM halts. */
  private synchronized void end(Runnable lastMessage) {
    try {
      scheduleHalt(CLEAN_UP_LIMIT);
      // This comes first, because the script keeps running during the steps below.
      journal.refuseWork();
      channel.log(Level.DETAILED, MESSAGES.get("threads", scriptThreads()));
      ChildProcesses.kill(ProcessHandle.current(), folder);
      journal.close(channel);
      lastMessage.run();
      if (!folder.hasLeftovers()) {
        folder.delete();
      }
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  /**
   * If the host is dead, nothing else would end a worker that is waiting for a cluster that does
   * not answer.
   */
  private static void scheduleHalt(Duration time) {
    CompletableFuture.delayedExecutor(time.toMillis(), MILLISECONDS, Runnable::run)
        .execute(() -> Runtime.getRuntime().halt(1));
  }

  /** Shows where a script that had to be stopped was stuck. */
  private static String scriptThreads() {
    return Thread.getAllStackTraces().entrySet().stream()
        .map(thread -> thread.getKey().getName() + frames(thread.getValue()))
        .filter(stack -> stack.contains("org.apache.pig.") || stack.contains(".kettlepig.engine."))
        .collect(joining("\n"));
  }

  private static String frames(StackTraceElement[] stack) {
    return Arrays.stream(stack).limit(40).map(frame -> "\n\tat " + frame).collect(joining());
  }

  /** Names the code that is waiting in {@code System.exit}, if any is. */
  public static Optional<Diagnosis> callToExit() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (int i = 0; i + 1 < stack.length; i++) {
        if (isExit(stack[i]) && !isExit(stack[i + 1])) {
          return Optional.of(Diagnosis.of(MESSAGES, "exit", stack[i + 1]).withTrace(frames(stack)));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isExit(StackTraceElement frame) {
    return frame.getMethodName().equals("exit")
        && frame.getClassName().matches("java\\.lang\\.(Runtime|System)");
  }
}
