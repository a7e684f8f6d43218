package org.kettlepig.worker;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.launch.UnreadableMessageException;
import org.kettlepig.launch.WorkerConnection;
import org.kettlepig.launch.WorkerProcess;
import org.kettlepig.questions.Answer;
import org.kettlepig.request.Request;
import org.kettlepig.worker.backend.local.HadoopWarmUp;
import org.kettlepig.worker.runtime.ClassPreloader;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.LogBridge;
import org.kettlepig.worker.runtime.WorkerShutdown;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.task.TaskDispatcher;

/** The JVM in which Pig runs. Its host sends a request only when the last one has finished. */
public final class Worker {
  /** Pig's parser and planner recurse once for each statement of a chain. */
  private static final long STACK_BYTES = 64L << 20;

  private final EventChannel channel;
  private final WorkerShutdown shutdown;
  private final TaskDispatcher dispatcher;

  private Worker(WorkerConnection connection, RunFolder folder) {
    channel = EventChannel.takeOverOutput(connection);
    Journal journal = new Journal(folder);
    shutdown = new WorkerShutdown(channel, journal, folder);
    dispatcher = new TaskDispatcher(channel, LogBridge.install(channel), journal, folder);
  }

  public static void main(String[] arguments) {
    ClassPreloader.start();
    LogBridge.silence();
    if (Boolean.getBoolean(WorkerProcess.STARTS_LOCAL)) {
      HadoopWarmUp.start();
    }
    RunFolder folder = RunFolder.ofThisWorker();
    WorkerConnection connection;
    try {
      connection = WorkerConnection.connect(System.in);
    } catch (IOException hostIsGone) {
      folder.delete();
      return;
    }
    System.setIn(InputStream.nullInputStream());
    new Worker(connection, folder).listen(connection);
  }

  /** Pig keeps a session's state in its thread, so each request gets a new one. */
  private void listen(WorkerConnection connection) {
    Runtime.getRuntime().addShutdownHook(new Thread(shutdown::exitCalled, "shutdown"));
    try {
      while (true) {
        Serializable message = connection.receive(Serializable.class);
        if (message instanceof Answer) {
          channel.answered((Answer) message);
          continue;
        }
        Request request = (Request) message;
        Thread thread = new Thread(null, () -> dispatcher.serve(request), "script", STACK_BYTES);
        thread.setUncaughtExceptionHandler((dead, thrown) -> shutdown.broke(thrown));
        thread.start();
      }
    } catch (UnreadableMessageException e) {
      channel.expectNoAnswers();
      shutdown.fail(e.diagnosis());
    } catch (IOException stoppedOrDead) {
      channel.expectNoAnswers();
      shutdown.abort();
    }
  }
}
