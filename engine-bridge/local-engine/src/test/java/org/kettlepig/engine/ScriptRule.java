package org.kettlepig.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pig.ExecTypeProvider;
import org.apache.pig.PigServer;
import org.apache.pig.PigWarning;
import org.apache.pig.impl.util.PropertiesUtil;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.junit.rules.TemporaryFolder;
import org.kettlepig.engine.profile.StatementProfile;

/** Runs scripts in this JVM. In a script, $IN is a temporary folder and $OUT is a new one. */
final class ScriptRule extends TemporaryFolder {
  static final String FAST = "fast_local";
  static final String STOCK = "local";

  /** The statistics and files of a run. */
  static final class RunOutput {
    final PigStats stats;

    /** The text of each file below $OUT, by its path from there. */
    final Map<String, String> files = new TreeMap<>();

    /** Empty unless the engine was asked to profile the run. */
    final List<StatementProfile> statements;

    final int mostJobsAtOnce;

    RunOutput(PigStats stats, List<StatementProfile> statements, int mostJobsAtOnce, Path out)
        throws IOException {
      this.mostJobsAtOnce = mostJobsAtOnce;
      this.stats = stats;
      this.statements = statements;
      try (Stream<Path> all = Files.walk(out)) {
        for (Path file : all.filter(Files::isRegularFile).collect(Collectors.toList())) {
          if (!file.toString().endsWith(".crc")) {
            files.put(out.relativize(file).toString().replace('\\', '/'), Files.readString(file));
          }
        }
      }
    }

    List<String> lines(String file) {
      return files.get(file).lines().collect(Collectors.toList());
    }

    /** The lines of all the parts of an output, which must have succeeded. */
    List<String> sortedRows(String output) {
      assertThat(stats.getErrorThrowable()).isNull();
      assertThat(files).containsKey(output + "/_SUCCESS");
      return files.entrySet().stream()
          .filter(file -> file.getKey().startsWith(output + "/part"))
          .flatMap(file -> file.getValue().lines())
          .sorted()
          .collect(Collectors.toList());
    }

    long warnings(PigWarning kind) {
      return stats.getJobGraph().getSuccessfulJobs().stream()
          .mapToLong(job -> job.getHadoopCounters().getCounter(kind))
          .sum();
    }
  }

  void write(String name, int rows, IntFunction<String> row) throws IOException {
    Files.write(
        getRoot().toPath().resolve(name),
        IntStream.range(0, rows).mapToObj(row).collect(Collectors.toList()));
  }

  /** Each setting is a property in the form name=value. */
  RunOutput run(String execType, String script, String... settings) throws IOException {
    Properties properties = PropertiesUtil.loadDefaultProperties();
    String temporary = newFolder().toString();
    properties.setProperty("pig.temp.dir", temporary);
    properties.setProperty("hadoop.tmp.dir", temporary);
    properties.setProperty("pig.ats.enabled", "false");
    properties.setProperty("pig.jobcontrol.sleep", "10");
    properties.setProperty("aggregate.warning", "true");
    for (String setting : settings) {
      properties.setProperty(setting.split("=")[0], setting.split("=")[1]);
    }
    Path out = newFolder().toPath();
    String text =
        script
            .replace("$IN", getRoot().toPath().toUri().toString())
            .replace("$OUT", out.toUri().toString());
    // Pig keeps a script's state in its thread.
    FutureTask<RunOutput> run = new FutureTask<>(() -> execute(execType, properties, text, out));
    new Thread(run).start();
    try {
      return run.get();
    } catch (InterruptedException e) {
      throw new IOException(e);
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    }
  }

  private static RunOutput execute(String execType, Properties properties, String text, Path out)
      throws IOException {
    PigServer server = new PigServer(ExecTypeProvider.fromString(execType), properties);
    try {
      server.setDefaultParallel(Integer.parseInt(properties.getProperty("default_parallel", "-1")));
      RunningJobs jobs = new RunningJobs();
      ScriptState.get().registerListener(jobs);
      server.setBatchOn();
      server.registerQuery(text);
      server.executeBatch();
      PigStats stats = PigStats.get();
      List<StatementProfile> statements =
          FastExecutionEngine.profileOf(server.getPigContext())
              .map(profile -> profile.statements(stats.isSuccessful()))
              .orElse(List.of());
      return new RunOutput(stats, statements, jobs.most, out);
    } finally {
      server.shutdown();
    }
  }
}
