package org.kettlepig.worker;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.launch.Wire;
import org.kettlepig.request.Request;
import org.kettlepig.request.Task;
import org.kettlepig.worker.channel.Channel;
import org.kettlepig.worker.channel.LogBridge;
import org.kettlepig.worker.journal.Journal;

/** The JVM in which Pig runs. It serves its host's requests, one at a time. */
public final class Worker {
  private Worker() {}

  public static void main(String[] arguments) throws InterruptedException {
    RunFolder folder = RunFolder.ofThisWorker();
    Wire wire;
    try {
      wire = Wire.connect(System.in);
    } catch (IOException hostIsGone) {
      folder.delete();
      return;
    }
    System.setIn(InputStream.nullInputStream());
    Channel channel = Channel.takeOverOutput(wire);
    Journal journal = new Journal(folder);
    Ending ending = new Ending(channel, journal, folder);
    BlockingQueue<Request> requests = new SynchronousQueue<>();
    Thread watcher = new Thread(() -> watchHost(wire, requests, ending), "host watcher");
    watcher.setDaemon(true);
    watcher.start();
    Runtime.getRuntime().addShutdownHook(new Thread(ending::exitCalled, "ending"));

    // Pig leaves threads running that would keep a JVM without this one alive for ever.
    Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> ending.broke(thrown));

    LogBridge log = LogBridge.install(channel);
    while (true) {
      Request request = requests.take();
      log.begin(request.logLevel());
      Work work = new Work(request, channel, log, journal, folder);
      Diagnosis failure = Tasks.perform(work);
      if (request.task() == Task.RUN) {
        journal.close(channel);
      }
      // Pig's own shutdown hook fails its jobs, and may do so before ours has said why.
      channel.finish(failure == null ? null : Ending.callToExit().orElse(failure));
    }
  }

  private static void watchHost(Wire wire, BlockingQueue<Request> requests, Ending ending) {
    try {
      while (true) {
        requests.put(wire.receive(Request.class));
      }
    } catch (IOException | InterruptedException stoppedOrDead) {
      ending.abort();
    }
  }
}
