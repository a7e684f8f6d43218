package org.kettlepig.benchmarks.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.kettlepig.benchmarks.Fingerprint;
import org.kettlepig.benchmarks.Options;
import org.kettlepig.benchmarks.Timing;
import org.kettlepig.benchmarks.Workbench;

/** Lets the contenders take turns at a task, and checks that their outputs agree. */
final class Race {
  /** Past this much time on one task, a contender's noise is too small to be worth a rerun. */
  private static final int ENOUGH_SECONDS = 7;

  interface Task {
    /** The command that leaves the contender's outputs in {@code out} below the empty folder. */
    ProcessBuilder prepare(Contender contender, Path folder) throws IOException;
  }

  private final int repeats;
  private final Duration limit;

  Race(Options options) {
    repeats = options.number("repeats");
    limit = Duration.ofMinutes(options.number("minutes"));
  }

  /** Runs one small script, so that this installation has its class-data archive. */
  void warmUp(Task task) throws IOException, InterruptedException {
    once("warm-up", Contender.OURS, task);
    Workbench.awaitClassArchives();
  }

  /** A failure of ours ends the benchmark; another contender's is its result. */
  Map<Contender, Timing> run(String name, List<Contender> contenders, Task task)
      throws IOException, InterruptedException {
    Map<Contender, List<Timing>> runs = new EnumMap<>(Contender.class);
    Map<Contender, Map<String, String>> outputs = new EnumMap<>(Contender.class);
    for (int round = 0; round < repeats; round++) {
      for (Contender contender : contenders) {
        List<Timing> own = runs.computeIfAbsent(contender, key -> new ArrayList<>());
        if (own.stream().allMatch(Timing::succeeded)
            && own.stream().mapToDouble(Timing::seconds).sum() < ENOUGH_SECONDS) {
          own.add(once(name, contender, task));
          if (round == 0 && own.get(0).succeeded()) {
            outputs.put(contender, Fingerprint.of(folder().resolve("out")));
          }
        }
      }
    }
    Workbench.emptied(folder());
    requireAgreement(name, outputs);
    Map<Contender, Timing> results = new EnumMap<>(Contender.class);
    runs.forEach(
        (contender, own) -> {
          Timing last = own.get(own.size() - 1);
          results.put(contender, last.succeeded() ? Timing.median(own) : last);
        });
    return results;
  }

  static void requireAgreement(String name, Map<Contender, Map<String, String>> outputs) {
    if (outputs.values().stream().distinct().count() > 1 || outputs.containsValue(Map.of())) {
      throw new IllegalStateException(
          "The outputs of " + name + " differ or are missing: " + outputs);
    }
  }

  Timing once(String name, Contender contender, Task task)
      throws IOException, InterruptedException {
    Path logs = Files.createDirectories(Workbench.FOLDER.resolve("logs"));
    Path log = logs.resolve((name + "-" + contender).replaceAll("\\W+", "-") + ".log");
    Path folder = Workbench.emptied(folder());
    Timing timing =
        Timing.run(task.prepare(contender, folder).directory(folder.toFile()), log, limit);
    String end = timing.succeeded() ? "" : ", failed: see " + log;
    System.err.printf(
        Locale.ROOT, "%s, %s: %.2f s%s%n", name, contender.title, timing.seconds(), end);
    if (!timing.succeeded() && contender == Contender.OURS) {
      throw new IOException(name + " failed: see " + log);
    }
    return timing;
  }

  private static Path folder() {
    return Workbench.FOLDER.resolve("run");
  }
}
