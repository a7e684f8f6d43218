package org.kettlepig.engine.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.kettlepig.engine.FastExecutionEngine;
import org.kettlepig.engine.comparison.ObservedRun.Status;
import org.kettlepig.engine.generator.GeneratedScript;
import org.kettlepig.engine.generator.ScriptGenerator;
import org.kettlepig.engine.memory.ResourceBudget;
import org.kettlepig.engine.stats.FastPigStats;

/**
 * Compares the engine with stock Pig on generated scripts. docs/maintainers/tested.md has its
 * options.
 */
public class SameResultsTest {
  private static final int[] SEEDS = seeds(System.getProperty("seeds", "23-82"));

  private static final int SCRIPTS = SEEDS.length;
  private static final int MAX_SHRUNK = Integer.getInteger("shrink", 3);
  private static final List<String> RUNS =
      List.of(System.getProperty("runs", "plain,spilling,again").split(","));
  private static final Path STOCK_RESULTS =
      Path.of(System.getProperty("stock", "target/stock-results"));
  private static final Path DIFFERENCES = Path.of("target", "differences").toAbsolutePath();

  /** Words that some of the scripts that succeed must have. */
  private static final List<String> FEATURES =
      List.of("'merge'", "'skewed'", "'replicated'", "PARALLEL", "kept", "%default");

  /** Ratios are not meaningful for fewer scripts than this. */
  private static final int MIN_SCRIPTS_FOR_RATIOS = 50;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Map<String, Integer> counts = new TreeMap<>();
  private final List<String> differences = new ArrayList<>();
  private StockPig stock;
  private PigProcess engine;

  @Before
  public void startEngines() throws IOException {
    boolean shortLived = SCRIPTS < 3_000;
    stock = new StockPig(folder.newFolder().toPath(), STOCK_RESULTS, shortLived);
    engine = new PigProcess("fast_local", folder.newFolder().toPath(), shortLived);
    FileUtil.fullyDelete(DIFFERENCES.toFile());
  }

  @After
  public void endEngines() {
    stock.close();
    engine.close();
  }

  @Test
  public void generatedScriptsGiveWhatStockPigGives() throws IOException {
    for (int seed : SEEDS) {
      compare(seed);
      if (count("scripts") % 100 == 0 || count("scripts") == SCRIPTS) {
        System.out.println(counts + ", differences: " + differences.size());
      }
    }

    assertThat(differences).as("differences, with their scripts in " + DIFFERENCES).isEmpty();
    assertThat(count("on Hadoop")).isZero();
    if (SCRIPTS >= MIN_SCRIPTS_FOR_RATIOS) {
      assertThat(count("SUCCEEDED")).isGreaterThan(SCRIPTS * 8 / 10);
      assertThat(count("on the engine")).isGreaterThan(SCRIPTS * 8 / 10);
      assertThat(count("not compared")).isLessThan(SCRIPTS / 25);
      assertThat(count("with rows")).isGreaterThan(SCRIPTS * 6 / 10);
      assertThat(count("with warnings")).isGreaterThan(SCRIPTS * 2 / 10);
      FEATURES.forEach(feature -> assertThat(count(feature)).as(feature).isPositive());
      if (RUNS.contains("spilling")) {
        assertThat(count("spilled")).isGreaterThan(SCRIPTS * 2 / 10);
      }
    }
  }

  /** Reads a list such as {@code 7,20-30}. */
  private static int[] seeds(String list) {
    return Stream.of(list.split(","))
        .map(range -> Stream.of(range.split("-")).mapToInt(Integer::parseInt).summaryStatistics())
        .flatMapToInt(range -> IntStream.rangeClosed(range.getMin(), range.getMax()))
        .toArray();
  }

  private void compare(int seed) throws IOException {
    GeneratedScript script = ScriptGenerator.script(seed);
    CompletableFuture<ObservedRun> stockRun = CompletableFuture.supplyAsync(() -> onStock(script));
    Map<String, ObservedRun> runs = new TreeMap<>();
    for (String run : RUNS) {
      ObservedRun first = runs.get(RUNS.get(0));
      boolean loops = first != null && first.status == Status.CRASHED;
      runs.put(run, loops ? first : engine.run(script, properties(run, seed)));
    }
    ObservedRun expected = stockRun.join();
    countFacts(expected, runs);
    for (String feature : FEATURES) {
      countIf(feature, expected.status == Status.SUCCEEDED && script.text().contains(feature));
    }
    for (String run : RUNS) {
      Optional<String> difference = RunComparison.between(script, expected, runs.get(run));
      if (difference.isPresent()) {
        report(seed, properties(run, seed), script, difference.get());
        return;
      }
    }
    if (runs.containsKey("again")) {
      Optional<String> rerunDifference =
          RunComparison.betweenReruns(runs.get(repeated(seed)), runs.get("again"));
      if (rerunDifference.isPresent()) {
        saveDifference(seed, properties("again", seed), script, rerunDifference.get());
      }
    }
  }

  /** The run that "again" repeats. */
  private static String repeated(int seed) {
    return seed % 2 == 0 ? "plain" : "spilling";
  }

  /** With little memory, even a small input is divided into subtasks for several threads. */
  private static List<String> properties(String run, int seed) {
    if (run.equals("again")) {
      // Profiling adds operators to the plan. Neither that nor overlapping jobs may change a byte.
      List<String> profiled = new ArrayList<>(properties(repeated(seed), seed));
      profiled.add(FastExecutionEngine.PROFILE + "=true");
      profiled.add("pig.fast.overlap.millis=0");
      return profiled;
    }
    return run.equals("spilling")
        ? List.of(
            ResourceBudget.MEMORY + "=" + (seed % 3 == 0 ? "16k" : "1k"),
            ResourceBudget.THREADS + "=3")
        : List.of(ResourceBudget.THREADS + "=2");
  }

  private ObservedRun onStock(GeneratedScript script) {
    try {
      return stock.run(script);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void countFacts(ObservedRun expected, Map<String, ObservedRun> runs) {
    String statistics = runs.get(RUNS.get(0)).statistics;
    countIf("scripts", true);
    countIf(expected.status.name(), true);
    countIf("on the engine", statistics.equals(FastPigStats.class.getSimpleName()));
    countIf("on Hadoop", statistics.equals("SimplePigStats"));
    countIf("not compared", RunComparison.isStockPigFault(expected));
    countIf("spilled", runs.values().stream().anyMatch(run -> run.spilledBytes > 0));
    countIf("with warnings", !expected.warnings.isEmpty());
    countIf(
        "with rows",
        expected.status == Status.SUCCEEDED
            && expected.files.values().stream().anyMatch(text -> text.endsWith("\n")));
  }

  private void countIf(String fact, boolean holds) {
    counts.merge(fact, holds ? 1 : 0, Integer::sum);
  }

  private int count(String fact) {
    return counts.getOrDefault(fact, 0);
  }

  private void report(int seed, List<String> properties, GeneratedScript script, String difference)
      throws IOException {
    GeneratedScript small =
        differences.size() < MAX_SHRUNK
            ? ScriptShrinker.shrink(script, tried -> differenceOn(tried, properties).isPresent())
            : script;
    saveDifference(
        seed,
        properties,
        small,
        small == script ? difference : differenceOn(small, properties).orElse(difference));
  }

  private Optional<String> differenceOn(GeneratedScript script, List<String> properties)
      throws IOException {
    return RunComparison.between(script, stock.run(script), engine.run(script, properties));
  }

  private void saveDifference(
      int seed, List<String> properties, GeneratedScript script, String difference)
      throws IOException {
    String summary = "seed " + seed + " with " + properties + ": " + difference;
    differences.add(summary);
    System.out.println(summary.lines().findFirst().orElseThrow());
    Path kept = DIFFERENCES.resolve(String.valueOf(seed));
    ScriptFolder.write(script, kept);
    Files.writeString(kept.resolve("difference.txt"), summary + "\n");
  }
}
