package org.kettlepig.benchmarks.cluster;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.kettlepig.testcluster.TestCluster;

/** A command that runs a Pig script on the cluster. Each takes Pig's {@code -p} and a file. */
final class Contender {
  private final String name;
  private final List<String> command;

  private Contender(String name, List<String> command) {
    this.name = name;
    this.command = command;
  }

  /**
   * Pig's own main class, on the jars of Pig and Hadoop that we bundle, with the cluster's site
   * files. It is given the three properties without which it does not run there, and no others.
   */
  static Contender stock(Path zip, TestCluster cluster) throws IOException {
    Path lib = zip.resolve("worker/lib");
    String classPath = jars(lib, "(?!kettle-pig-(?!bitmaps)).*");
    return new Contender(
        "stock -x mapreduce",
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx1g",
            "-cp",
            cluster.confFolder() + File.pathSeparator + classPath,
            "org.apache.pig.Main",
            "-Dmapreduce.application.classpath=$HADOOP_YARN_HOME/share/hadoop/mapreduce/*",
            "-Dpig.gc.default.params=-XX:+UseSerialGC",
            "-Dpig.additional.jars=" + jars(lib, "commons-collections-3.*|jackson-.*-asl.*"),
            "-x",
            "mapreduce"));
  }

  /** Our command line, with the four addresses alone. */
  static Contender ours(Path zip, TestCluster cluster, String engine) throws IOException {
    return new Contender(
        "kettle-pig -x " + engine,
        List.of(
            zip.resolve("bin/kettle-pig").toString(),
            "run",
            "--hdfs",
            cluster.hdfs().getAuthority(),
            "--job-tracker",
            cluster.resourceManager().getAuthority(),
            "-x",
            engine));
  }

  String name() {
    return name;
  }

  /** Returns the seconds from the process's start to its exit. */
  double time(Path script, String output) throws IOException, InterruptedException {
    List<String> line = new ArrayList<>(command);
    line.addAll(List.of("-p", "output=" + output, script.toString()));
    File log = script.resolveSibling("run.log").toFile();
    ProcessBuilder builder = new ProcessBuilder(line).directory(log.getParentFile());
    builder.environment().remove("HADOOP_CONF_DIR");
    builder.environment().put("HADOOP_USER_NAME", TestCluster.USER);
    builder.environment().put("KETTLE_PIG_STATE_DIR", script.resolveSibling("state").toString());
    long start = System.nanoTime();
    if (builder.redirectErrorStream(true).redirectOutput(log).start().waitFor() != 0) {
      throw new IOException(name + " failed:\n" + Files.readString(log.toPath()));
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static String jars(Path folder, String pattern) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("(" + pattern + ")\\.jar"))
          .map(Path::toString)
          .sorted()
          .collect(joining(File.pathSeparator));
    }
  }
}
