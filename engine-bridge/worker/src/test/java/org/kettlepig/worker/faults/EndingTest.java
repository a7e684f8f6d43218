package org.kettlepig.worker.faults;

import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.events.Level;
import org.kettlepig.events.Outcome.Status;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.Eventually;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.PigFolder.Run;
import org.kettlepig.testing.RecordingHost;
import org.kettlepig.testing.Slow;

/** Each way of ending a run. In most, a UDF loops for ever, with a child and an orphan. */
public class EndingTest {
  private static final Duration PROMISED = Duration.ofSeconds(5);

  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  @Test
  public void stopEndsTheWorkerAndItsChildrenAndIsNoSuccess() throws Exception {
    RecordingHost host = pig.newHost();
    CompletableFuture<Run> run = startLoop(host);
    List<Long> processes = awaitLoop();

    host.stop();

    assertThat(run.get(PROMISED.toSeconds(), TimeUnit.SECONDS).outcome().status())
        .isEqualTo(Status.STOPPED);
    awaitDeath(processes);
    assertThat(pig.getRoot().list()).containsOnly("script.pig", "pids");
    assertThat(host.logAt(Level.DETAILED)).contains("Misbehave.loop");
  }

  @Test
  public void timeOutEndsTheRunAndSaysSo() throws Exception {
    Run run = pig.run(pig.script("sh sleep 300").with(Setting.TIMEOUT_SECONDS, "2"));

    assertThat(run.outcome().status()).isEqualTo(Status.TIMED_OUT);
    assertThat(run.failed().cause()).contains("time-out of 2 s");
    assertThat(run.outcome().duration()).isLessThan(PROMISED.plusSeconds(2));
  }

  /** Pig's Python loop never notices that its input has ended. */
  @Test
  public void finishedRunEndsItsPythonButNotWhatItSentToTheBackground() throws Exception {
    pig.write("in.txt", "1");
    pig.write(
        "own.py",
        "import os",
        "from pig_util import outputSchema",
        "@outputSchema('pid:long')",
        "def pid(n):",
        "    return os.getpid()");
    pig.write("detach.sh", "sleep 300 >/dev/null 2>&1 &", "echo $! >detached");
    pig.run(
            pig.script(
                "sh sh detach.sh",
                "REGISTER 'own.py' USING streaming_python AS own;",
                "a = LOAD 'in.txt' AS (n:int);",
                "STORE (FOREACH a GENERATE own.pid(n)) INTO 'python';"))
        .succeeded();
    long python = Long.parseLong(pig.rows("python").get(0));
    long detached = Long.parseLong(Files.readString(pig.path("detached")).strip());

    try {
      awaitDeath(List.of(python));
      assertThat(runs(detached)).isTrue();
    } finally {
      List.of(python, detached)
          .forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
    }
  }

  @Test
  public void killedWorkerIsAFailureThatLeavesNothing() throws Exception {
    CompletableFuture<Run> run = startLoop(pig.newHost());
    List<Long> processes = awaitLoop();

    ProcessHandle.of(processes.get(0)).orElseThrow().destroyForcibly();

    assertThat(run.get().failed().cause()).contains("was killed");
    awaitDeath(processes);
    assertThat(pig.getRoot().list()).containsOnly("script.pig", "pids");
  }

  @Test
  public void sigkillOfTheHostEndsEverything() throws Exception {
    endHost(Process::destroyForcibly);
  }

  @Test
  @Category(Slow.class)
  public void sigtermOfTheHostEndsEverything() throws Exception {
    endHost(Process::destroy);
  }

  @Test
  @Category(Slow.class)
  public void whenHostAndWorkerAreBothKilledTheNextRunRemovesTheirFolder() throws Exception {
    pig.script(Misbehave.script("loop"));
    Process host = SmallHost.start(pig);
    List<Long> processes = awaitLoop();
    new ProcessBuilder("sh", "-c", "kill -STOP " + host.pid()).start().waitFor();
    processes.forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
    host.destroyForcibly().waitFor();
    assertThat(pig.path("tmp")).isNotEmptyDirectory();

    pig.script("pwd");

    assertThat(SmallHost.start(pig).waitFor()).isZero();
    assertThat(pig.path("tmp")).isEmptyDirectory();
  }

  private void endHost(Consumer<Process> signal) throws Exception {
    pig.script(Misbehave.script("loop"));
    Process host = SmallHost.start(pig);
    List<Long> processes = awaitLoop();
    File[] temporary = pig.path("tmp").toFile().listFiles();
    assertThat(temporary).hasSize(1);
    assertThat(Files.getPosixFilePermissions(temporary[0].toPath()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));

    signal.accept(host);

    awaitDeath(processes);
    assertThat(pig.path("tmp")).isEmptyDirectory();
    assertThat(pig.getRoot().list()).containsOnly("script.pig", "pids", "tmp", "state", "host.log");
  }

  private CompletableFuture<Run> startLoop(RecordingHost host) throws IOException {
    Settings settings = pig.script(Misbehave.script("loop"));
    return CompletableFuture.supplyAsync(() -> pig.run(settings, host));
  }

  private List<Long> awaitLoop() throws Exception {
    Eventually.holds("the UDF runs", () -> Files.exists(pig.path("pids")));
    return Files.readAllLines(pig.path("pids")).stream().map(Long::valueOf).collect(toList());
  }

  private static void awaitDeath(List<Long> processes) throws Exception {
    Eventually.within(
        PROMISED, "the end of " + processes, () -> processes.stream().noneMatch(EndingTest::runs));
  }

  /** In a container whose first process reaps no orphans, the dead stay listed as zombies. */
  private static boolean runs(long pid) {
    try {
      return !Files.readString(Path.of("/proc/" + pid + "/stat")).contains(") Z ");
    } catch (IOException e) {
      return ProcessHandle.of(pid).isPresent();
    }
  }
}
