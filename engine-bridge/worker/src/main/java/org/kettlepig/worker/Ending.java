package org.kettlepig.worker;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.launch.Offspring;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.channel.Channel;
import org.kettlepig.worker.journal.Journal;

/** The three ways in which a worker ends. Each clears the journal and halts the JVM. */
final class Ending {
  private static final Messages MESSAGES = Messages.of(Ending.class);

  private final Channel channel;
  private final Journal journal;
  private final RunFolder folder;

  Ending(Channel channel, Journal journal, RunFolder folder) {
    this.channel = channel;
    this.journal = journal;
    this.folder = folder;
  }

  /** The script has come to its end, with this failure or none. */
  void finish(@Nullable Diagnosis failure) {
    end(() -> channel.finish(failure));
  }

  /** The host has asked for a stop, or has died. */
  void abort() {
    end(() -> {});
  }

  /** The JVM is shutting down: the user's code called {@code System.exit}, or a signal came. */
  void exitCalled() {
    Diagnosis failure = exitDiagnosis();
    end(() -> channel.finish(failure));
  }

  /** Whoever comes second waits at the door until the first has halted the JVM. */
  private synchronized void end(Runnable lastWord) {
    try {
      killChildren();
      journal.close(channel);
      lastWord.run();
      if (!folder.hasLeftovers()) {
        folder.delete();
      }
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void killChildren() {
    Offspring offspring = new Offspring(ProcessHandle.current());
    offspring.look();
    offspring.kill();
  }

  private static Diagnosis exitDiagnosis() {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (int i = 0; i + 1 < stack.length; i++) {
        if (isExit(stack[i]) && !isExit(stack[i + 1])) {
          return Diagnosis.of(MESSAGES.get("exit", stack[i + 1]))
              .withFix(MESSAGES.get("exit.fix"))
              .withTrace(Arrays.toString(stack).replace(", ", "\n"));
        }
      }
    }
    return Diagnosis.of(MESSAGES.get("signal"));
  }

  private static boolean isExit(StackTraceElement frame) {
    return frame.getMethodName().equals("exit")
        && frame.getClassName().matches("java\\.lang\\.(Runtime|System)");
  }
}
