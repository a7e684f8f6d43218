package org.kettlepig.launch;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Event;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Level;
import org.kettlepig.events.LogLine;
import org.kettlepig.events.Position;
import org.kettlepig.host.Installation;
import org.kettlepig.questions.Answer;
import org.kettlepig.request.Request;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.LineSplitter;
import org.kettlepig.text.Messages;

/** One worker JVM, seen from its host. For use by one thread at a time. */
public final class WorkerProcess implements AutoCloseable {
  /** A system property of the worker: whether its first request is a local run. */
  public static final String STARTS_LOCAL = "kettlepig.starts.local";

  private static final Messages MESSAGES = Messages.of(WorkerProcess.class);
  private static final int REMEMBERED_LINES = 12;

  private final Process process;
  private final ServerSocket server;
  private final RunFolder folder;
  private final JavaCommand command;
  private final List<Object> identity;
  private final CompletableFuture<WorkerConnection> connection = new CompletableFuture<>();

  /**
   * Bounded, so that a worker that is faster than its host waits. One event can take a megabyte.
   */
  private final BlockingQueue<Event> events = new ArrayBlockingQueue<>(16);

  private final BlockingQueue<Serializable> requests = new LinkedBlockingQueue<>();
  private final Deque<String> lastLines = new ArrayDeque<>();
  private volatile @Nullable Diagnosis protocolFailure;
  private final Thread listener = daemon("events", this::listen);
  private final Thread sender = daemon("requests", this::sendRequests);
  private final Thread drain = daemon("output", this::drainOutput);

  private WorkerProcess(
      Settings settings,
      boolean runs,
      Installation installation,
      RunFolder folder,
      ServerSocket server)
      throws IOException {
    this.folder = folder;
    this.server = server;
    identity = JavaCommand.identityOf(settings, installation);
    command = new JavaCommand(settings, runs, installation);
    process = command.in(folder).start();
  }

  /**
   * Starts a JVM that can serve the request.
   *
   * @throws Failure if it cannot be started
   */
  public static WorkerProcess start(Request request, Installation installation, RunFolder folder) {
    boolean runs = request instanceof Request.Run || request instanceof Request.Trial;
    return start(request.settings(), runs, installation, folder);
  }

  /** The same for a request that is not known yet, and that runs a script or only inspects it. */
  public static WorkerProcess start(
      Settings settings, boolean runs, Installation installation, RunFolder folder) {
    ServerSocket server = null;
    try {
      server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
      WorkerProcess worker = new WorkerProcess(settings, runs, installation, folder, server);
      List.of(worker.listener, worker.sender, worker.drain).forEach(Thread::start);
      return worker;
    } catch (IOException e) {
      Quietly.close(server);
      throw new Failure(
          Diagnosis.of(MESSAGES.get("start.failed", e.getMessage()))
              .withFix(MESSAGES.get("start.failed.fix")),
          e);
    }
  }

  public RunFolder folder() {
    return folder;
  }

  /** Whether this JVM lives, and is the one that would be started for the request. */
  public boolean canServe(Settings settings, Installation installation) {
    return process.isAlive() && identity.equals(JavaCommand.identityOf(settings, installation));
  }

  /** Lets later workers start faster from the classes that this one has loaded. */
  public void rememberClasses() {
    command.archive().ifPresent(archive -> archive.makeFrom(folder));
  }

  /** Returns at once. The previous request must have finished. */
  public void send(Request request) {
    requests.add(request);
  }

  /** Returns at once. Any thread may call this. */
  public void send(Answer answer) {
    requests.add(answer);
  }

  /** The next event, or null if none came in time. */
  public @Nullable Event poll(Duration patience) throws InterruptedException {
    if (!process.isAlive()) {
      // A worker that never connected leaves the listener waiting for it.
      Quietly.close(server);
    }
    return events.poll(patience.toMillis(), MILLISECONDS);
  }

  public boolean hasConnected() {
    return connection.isDone();
  }

  /** Null unless the worker has sent a message that cannot be read. */
  public @Nullable Diagnosis protocolFailure() {
    return protocolFailure;
  }

  /** Whether the JVM has exited and all its events have been taken. */
  public boolean hasEnded() throws InterruptedException {
    if (process.isAlive() || listener.isAlive() || !events.isEmpty()) {
      return false;
    }
    drain.join(200);
    return events.isEmpty();
  }

  /** Asks the worker to clean up and exit. */
  public void askToEnd() {
    WorkerConnection connected = connection.getNow(null);
    if (connected == null) {
      kill();
    } else {
      Quietly.close(connected::finishSending);
    }
  }

  /** Kills the JVM and every process that it started. */
  public void kill() {
    ChildProcesses.kill(process.toHandle(), folder);
    // Through the handle, since Process would also close the output that is still to be read.
    process.toHandle().destroyForcibly();
  }

  /** Why a worker that has ended without finishing its request did so. */
  public Diagnosis crash(Settings settings, List<Position> memoryUsers) {
    Diagnosis unreadable = protocolFailure;
    if (unreadable != null) {
      return unreadable;
    }
    synchronized (lastLines) {
      return CrashDiagnosis.explain(
          process.exitValue(), connection.isDone(), List.copyOf(lastLines), settings, memoryUsers);
    }
  }

  /** Ends the JVM, and returns once it is gone. Its folder stays. */
  @Override
  public void close() {
    // Pig ends its Python processes in a shutdown hook, which a killed JVM does not run.
    ChildProcesses.killAttached(process.toHandle());
    process.toHandle().destroyForcibly();
    process.onExit().join();
    Quietly.close(server);
    Quietly.close(connection.getNow(null));
    List.of(listener, sender, drain).forEach(Thread::interrupt);
  }

  private void listen() {
    try (WorkerConnection connected = WorkerConnection.accept(server, process.getOutputStream())) {
      server.close();
      connection.complete(connected);
      receiveEvents(connected);
    } catch (IOException | InterruptedException ended) {
      // Whether the end was orderly shows in whether a Finished event came before it.
    }
  }

  private void receiveEvents(WorkerConnection connected) throws IOException, InterruptedException {
    try {
      while (true) {
        events.put(connected.receive(Event.class));
      }
    } catch (UnreadableMessageException e) {
      protocolFailure = e.diagnosis();
      connected.discardRest();
    }
  }

  private void sendRequests() {
    try {
      Serializable first = requests.take();
      WorkerConnection.prepareToSend(first);
      WorkerConnection connected = connection.get();
      connected.send(first);
      while (true) {
        connected.send(requests.take());
      }
    } catch (IOException | InterruptedException | ExecutionException ended) {
      // The listener sees the same end.
    }
  }

  /**
   * Output that bypasses the worker's System.out comes from the JVM or native code, so it is
   * logged.
   */
  private void drainOutput() {
    try (OutputStream lines = new LineSplitter(this::printed)) {
      process.getInputStream().transferTo(lines);
    } catch (IOException ended) {
      // The worker is gone.
    }
  }

  private void printed(String line) {
    synchronized (lastLines) {
      if (lastLines.size() == REMEMBERED_LINES) {
        lastLines.removeFirst();
      }
      lastLines.add(line);
    }
    try {
      events.put(LogLine.of(Level.DETAILED, line));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, "kettle-pig " + name);
    thread.setDaemon(true);
    return thread;
  }
}
