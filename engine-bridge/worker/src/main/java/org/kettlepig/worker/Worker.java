package org.kettlepig.worker;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.launch.Wire;
import org.kettlepig.request.Request;
import org.kettlepig.request.Task;
import org.kettlepig.worker.channel.Channel;
import org.kettlepig.worker.channel.LogBridge;
import org.kettlepig.worker.journal.Journal;

/** The JVM in which Pig runs. It serves its host's requests until it has run a script. */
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

    LogBridge log = LogBridge.install(channel);
    while (true) {
      Request request = requests.take();
      log.begin(request.logLevel());
      Work work = new Work(request, channel, log, journal, folder);
      if (request.task() == Task.RUN) {
        ending.finish(Tasks.perform(work));
      } else {
        channel.finish(Tasks.perform(work));
      }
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
