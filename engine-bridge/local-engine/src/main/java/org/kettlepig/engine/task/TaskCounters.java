package org.kettlepig.engine.task;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;
import org.apache.hadoop.mapreduce.counters.Limits;
import org.apache.pig.PigWarning;
import org.apache.pig.backend.hadoop.executionengine.TaskContext;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigHadoopLogger;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigMapReduce;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.jspecify.annotations.Nullable;

/** A job's counters, which Pig's warnings and users' functions reach from any thread. */
public final class TaskCounters {
  private static final ThreadLocal<TaskCounters> OF_THREAD = new InheritableThreadLocal<>();

  private final Map<String, Map<String, Counter>> groups = new ConcurrentHashMap<>();
  private volatile boolean ended;

  /** Makes these the counters that Pig's singletons count in, on threads that have no others. */
  public void install(Configuration conf) {
    PigStatusReporter reporter = PigStatusReporter.getInstance();
    reporter.setContext(new Context());
    PigHadoopLogger logger = PigHadoopLogger.getInstance();
    logger.setReporter(reporter);
    logger.setAggregate(conf.getBoolean("aggregate.warning", false));
    PhysicalOperator.setPigLogger(logger);
  }

  /** Makes these the counters of the calling thread, and of the threads that it starts. */
  public void enter() {
    OF_THREAD.set(this);
  }

  /** A user's pool of threads may outlive the job. It then counts for the latest one. */
  public void end() {
    ended = true;
  }

  public Counter getCounter(Enum<?> name) {
    return getCounter(name.getDeclaringClass().getName(), name.name());
  }

  private Counter getCounter(String group, String name) {
    return groups
        .computeIfAbsent(group, unused -> new ConcurrentHashMap<>())
        .computeIfAbsent(name, unused -> new GenericCounter(name, name));
  }

  public boolean isEmpty() {
    return groups.isEmpty();
  }

  public void add(TaskCounters other) {
    other.groups.forEach(
        (group, members) ->
            members.forEach(
                (name, counter) -> getCounter(group, name).increment(counter.getValue())));
  }

  public long count(PigWarning warning) {
    Counter counter = groups.getOrDefault(PigWarning.class.getName(), Map.of()).get(warning.name());
    return counter == null ? 0 : counter.getValue();
  }

  public Counters toHadoop(Configuration conf) {
    // Without this call, Hadoop would parse a new configuration to read its limits.
    Limits.init(conf);
    Counters counters = new Counters();
    groups.forEach(
        (group, members) ->
            members.forEach(
                (name, counter) -> counters.findCounter(group, name).setValue(counter.getValue())));
    return counters;
  }

  /** Pig has one reporter for all the jobs that are running. */
  private final class Context extends TaskContext<Object> {
    private TaskCounters counters() {
      TaskCounters own = OF_THREAD.get();
      return own == null || own.ended ? TaskCounters.this : own;
    }

    @Override
    public @Nullable Object get() {
      return PigMapReduce.sJobContext;
    }

    @Override
    public Counter getCounter(Enum<?> name) {
      return counters().getCounter(name);
    }

    @Override
    public Counter getCounter(String group, String name) {
      return counters().getCounter(group, name);
    }

    @Override
    public boolean incrCounter(Enum<?> name, long delta) {
      getCounter(name).increment(delta);
      return true;
    }

    @Override
    public boolean incrCounter(String group, String name, long delta) {
      getCounter(group, name).increment(delta);
      return true;
    }
  }
}
