package org.kettlepig.testing.webhcat;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.kettlepig.testing.ChildJvm;

/** A launcher job of the stand-in. Like the real one, it succeeds whatever Pig's exit value is. */
public final class StandInJob {
  private final String id;
  private final HttpCall submission;
  private final Path home;
  private final long startTime = System.currentTimeMillis();
  private String name = "TempletonControllerJob";
  private boolean recorded = true;
  private String state = "RUNNING";
  private @Nullable Integer exitValue;
  private @Nullable Process pig;
  private boolean killed;

  StandInJob(String id, HttpCall submission, Path home) {
    this.id = id;
    this.submission = submission;
    this.home = home;
  }

  public String id() {
    return id;
  }

  public HttpCall submission() {
    return submission;
  }

  /** Available until the run removes its folder. */
  public String script() throws IOException {
    String file = submission.value("file");
    return file.isEmpty() ? submission.value("execute") : Files.readString(Path.of(file));
  }

  /** A null exit value is what WebHCat gives if Pig never started or the launcher died. */
  public synchronized void end(String state, @Nullable Integer exitValue) {
    this.state = state;
    this.exitValue = exitValue;
  }

  /** As if WebHCat had failed between starting the job and recording its submission. */
  public synchronized void loseSubmission() {
    recorded = false;
  }

  /** As if another program had started it. */
  public synchronized void makeForeign() {
    loseSubmission();
    name = "word count";
  }

  /** Writes a file of the status folder: stdout, stderr or exit. */
  public void write(String name, String... lines) throws IOException {
    Files.write(Path.of(submission.value("statusdir"), name), List.of(lines));
  }

  public synchronized boolean wasKilled() {
    return killed;
  }

  synchronized void kill() {
    killed = true;
    if (state.equals("RUNNING")) {
      state = "KILLED";
    }
    if (pig != null) {
      pig.destroyForcibly().onExit().join();
    }
  }

  List<Path> files() {
    return Stream.of((submission.value("file") + "," + submission.value("files")).split(","))
        .filter(file -> !file.isEmpty())
        .map(file -> Path.of(URI.create(file).getPath()))
        .collect(toList());
  }

  synchronized String status() {
    String arguments = submission.values("arg").stream().map(HttpCall::quote).collect(joining(","));
    return String.format(
        "{\"id\":\"%s\",\"status\":{\"state\":\"%s\",\"failureInfo\":\"NA\",\"startTime\":%s},"
            + "\"profile\":{\"jobName\":\"%s\"},\"exitValue\":%s,"
            + "\"percentComplete\":\"%s%% complete\",\"userargs\":{%s}}",
        id,
        state,
        startTime,
        name,
        exitValue,
        exitValue == null ? 0 : 100,
        recorded ? "\"arg\":[" + arguments + "]" : "");
  }

  /**
   * Pig starts in the home folder, since in local mode its relative paths begin where it starts.
   */
  synchronized void start(String classPath, Executor threads) throws IOException {
    for (Path file : files()) {
      Files.copy(file, home.resolve(file.getFileName()));
    }
    Path temporary = Files.createTempDirectory(home.getParent(), "launcher");
    // A node's own encoding is often ASCII.
    ProcessBuilder command =
        ChildJvm.command(
            classPath,
            "org.apache.pig.Main",
            "-Dfile.encoding=US-ASCII",
            "-Djava.io.tmpdir=" + temporary,
            "-Duser.home=" + temporary);
    List<String> words = command.command();
    for (String property : List.of("pig.temp.dir", "hadoop.tmp.dir", "pig.logfile")) {
      words.add("-D" + property + "=" + temporary);
    }
    words.add("-Dpig.jobcontrol.sleep=10");
    submission.values("arg").forEach(word -> words.add(word.equals("mapreduce") ? "local" : word));
    words.addAll(
        submission.value("file").isEmpty()
            ? List.of("-execute", script())
            : List.of("-file", files().get(0).getFileName().toString()));
    String statusFolder = submission.value("statusdir");
    Path status = statusFolder.isEmpty() ? temporary : Path.of(statusFolder);
    Process started =
        command
            .directory(home.toFile())
            .redirectErrorStream(false)
            .redirectOutput(status.resolve("stdout").toFile())
            .redirectError(status.resolve("stderr").toFile())
            .start();
    pig = started;
    List<Path> copies = files();
    threads.execute(
        () -> {
          int value = started.onExit().join().exitValue();
          copies.forEach(file -> home.resolve(file.getFileName()).toFile().delete());
          if (!wasKilled()) {
            end("SUCCEEDED", value);
          }
        });
  }
}
