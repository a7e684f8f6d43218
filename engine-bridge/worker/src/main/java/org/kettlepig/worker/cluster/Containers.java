package org.kettlepig.worker.cluster;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.apache.hadoop.mapreduce.MRJobConfig.JOB_UBERTASK_ENABLE;
import static org.apache.hadoop.mapreduce.MRJobConfig.JOB_UBERTASK_MAXBYTES;
import static org.apache.hadoop.mapreduce.MRJobConfig.JOB_UBERTASK_MAXMAPS;
import static org.apache.hadoop.mapreduce.MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.pig.PigConfiguration;

/**
 * How a batch's tasks are started. Decided for each batch, since a script may SET what it likes.
 */
final class Containers {
  private static final List<String> JAVA_OPTIONS =
      List.of("mapred.child.java.opts", "mapreduce.map.java.opts", "mapreduce.reduce.java.opts");
  private static final Pattern TASK_SETTING =
      Pattern.compile(
          "mapred\\.child\\.(java\\.opts|env).*"
              + "|mapreduce\\.(map|reduce)\\.(java\\.opts|env.*|memory\\.mb|maxattempts)"
              + "|mapreduce\\.(map|reduce)\\.failures\\.maxpercent");
  private static final Pattern COLLECTOR = Pattern.compile(PigConfiguration.PIG_GC_PATTERN);
  private static final Pattern SYSTEM_PROPERTY = Pattern.compile("(?<!\\S)-D[^\\s\"'@]+(?!\\S)");

  /** Below these, starting a container costs more than running the tasks one after another. */
  private static final String SMALL_BYTES = String.valueOf(32 << 20);

  private static final String FEW_MAPS = "4";

  private final List<String> clustersOwn;

  /** Takes the cluster's properties, without the entry's. */
  Containers(Properties cluster) {
    clustersOwn = taskSettings(cluster);
  }

  Map<String, String> properties(Properties script) {
    Map<String, String> properties = new HashMap<>();
    String options =
        JAVA_OPTIONS.stream().map(name -> script.getProperty(name, "")).collect(joining(" "));
    // Pig would add its collector to the one that is named, and the JVM refuse to start.
    if (COLLECTOR.matcher(options + script.getProperty("tez.task.launch.cmd-opts", "")).find()) {
      properties.put(PigConfiguration.PIG_GC_PARAMS, "");
    }
    // Uber mode runs a small job inside its master, which ignores what is asked for tasks.
    if (!script.containsKey(JOB_UBERTASK_ENABLE) && taskSettings(script).equals(clustersOwn)) {
      properties.put(JOB_UBERTASK_ENABLE, "true");
      properties.put(JOB_UBERTASK_MAXBYTES, script.getProperty(JOB_UBERTASK_MAXBYTES, SMALL_BYTES));
      properties.put(JOB_UBERTASK_MAXMAPS, script.getProperty(JOB_UBERTASK_MAXMAPS, FEW_MAPS));
      // The cluster's time zone or encoding for tasks must hold there too.
      properties.put(
          MR_AM_ADMIN_COMMAND_OPTS,
          script.getProperty(MR_AM_ADMIN_COMMAND_OPTS, "")
              + SYSTEM_PROPERTY
                  .matcher(options)
                  .results()
                  .map(MatchResult::group)
                  .distinct()
                  .collect(joining(" ", " ", "")));
    }
    return properties;
  }

  /** The properties to which Pig adds its collector, once more for every batch. */
  static List<String> javaOptions() {
    return JAVA_OPTIONS;
  }

  private static List<String> taskSettings(Properties properties) {
    return properties.stringPropertyNames().stream()
        .filter(name -> TASK_SETTING.matcher(name).matches())
        .map(name -> name + "=" + properties.getProperty(name))
        .sorted()
        .collect(toList());
  }
}
