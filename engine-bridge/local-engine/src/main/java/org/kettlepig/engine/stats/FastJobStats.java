package org.kettlepig.engine.stats;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.Counters;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.pig.PigCounters;
import org.apache.pig.PigWarning;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.PlanVisitor;
import org.apache.pig.tools.pigstats.InputStats;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.task.TaskCounters;

/** The statistics of one job. Figures that only Hadoop's tasks have are -1. */
@SuppressWarnings("deprecation") // Pig has deprecated methods that it still requires.
public final class FastJobStats extends JobStats {
  private final TaskCounters counters = new TaskCounters();
  private final boolean indexer;
  private final boolean sampler;
  private @Nullable String id;
  private int maps;
  private int reducers;
  private long spilledBytes;

  FastJobStats(MapReduceOper plan, PigStats.JobGraph graph) {
    super(plan.getOperatorKey().toString(), graph);
    indexer = plan.isIndexer();
    sampler = plan.isSampler();
  }

  public void start(JobID job, Configuration settings) {
    id = job.toString();
    setConf(settings);
    counters.install(settings);
  }

  /** Makes a job that was cancelled look like one that never started. */
  public void markNotRun() {
    id = null;
  }

  public Configuration conf() {
    return conf;
  }

  public TaskCounters counters() {
    return counters;
  }

  public void addInput(POLoad load, long bytes, long records) {
    InputStats input =
        new InputStats(load.getLFile().getFileName(), bytes, records, isSuccessful());
    input.setConf(conf);
    if (indexer) {
      input.markIndexerInput();
    } else if (sampler) {
      input.markSampleInput();
    }
    inputs.add(input);
  }

  public void addOutput(POStore store, long records) {
    OutputStats output =
        new OutputStats(store.getSFile().getFileName(), -1, records, isSuccessful());
    output.setPOStore(store);
    output.setConf(conf);
    outputs.add(output);
  }

  public void end(int mapTasks, int reduceTasks, long spilled) {
    maps = mapTasks;
    reducers = reduceTasks;
    spilledBytes = spilled;
  }

  long count(PigWarning warning) {
    return counters.count(warning);
  }

  long spilledBytes() {
    return spilledBytes;
  }

  @Override
  public @Nullable String getJobId() {
    return id;
  }

  @Override
  public void accept(PlanVisitor visitor) throws FrontendException {
    if (visitor instanceof PigStats.JobGraphPrinter) {
      ((PigStats.JobGraphPrinter) visitor).visit(this);
    }
  }

  @Override
  public String getDisplayString() {
    StringBuilder text = new StringBuilder("\n");
    text.append(String.join("\t", name, state.name(), getAlias(), getFeature())).append('\n');
    inputs.forEach(input -> text.append(input.getDisplayString()));
    outputs.forEach(output -> text.append(output.getDisplayString()));
    return text.toString();
  }

  @Override
  public @Nullable Counters getHadoopCounters() {
    return id == null ? null : counters.toHadoop(conf);
  }

  @Override
  public int getNumberMaps() {
    return maps;
  }

  @Override
  public int getNumberReduces() {
    return reducers;
  }

  @Override
  public long getSMMSpillCount() {
    return counters.getCounter(PigCounters.SPILLABLE_MEMORY_MANAGER_SPILL_COUNT).getValue();
  }

  @Override
  public long getProactiveSpillCountObjects() {
    return counters.getCounter(PigCounters.PROACTIVE_SPILL_COUNT_BAGS).getValue();
  }

  @Override
  public long getProactiveSpillCountRecs() {
    return counters.getCounter(PigCounters.PROACTIVE_SPILL_COUNT_RECS).getValue();
  }

  @Override
  public Map<String, Long> getMultiStoreCounters() {
    return Map.of();
  }

  @Override
  public Map<String, Long> getMultiInputCounters() {
    return Map.of();
  }

  @Override
  public long getMaxMapTime() {
    return -1;
  }

  @Override
  public long getMinMapTime() {
    return -1;
  }

  @Override
  public long getAvgMapTime() {
    return -1;
  }

  @Override
  public long getMaxReduceTime() {
    return -1;
  }

  @Override
  public long getMinReduceTime() {
    return -1;
  }

  @Override
  public long getAvgREduceTime() {
    return -1;
  }

  @Override
  public long getMapInputRecords() {
    return -1;
  }

  @Override
  public long getMapOutputRecords() {
    return -1;
  }

  @Override
  public long getReduceInputRecords() {
    return -1;
  }

  @Override
  public long getReduceOutputRecords() {
    return -1;
  }
}
