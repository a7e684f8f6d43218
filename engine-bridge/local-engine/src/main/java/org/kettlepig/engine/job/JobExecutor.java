package org.kettlepig.engine.job;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleConsumer;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.pig.PigConfiguration;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigReducerEstimator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.builtin.LOG;
import org.kettlepig.engine.io.JobCommitters;
import org.kettlepig.engine.io.MapSplit;
import org.kettlepig.engine.io.SplitFinder;
import org.kettlepig.engine.io.StoreOutput;
import org.kettlepig.engine.io.TemporaryDataset;
import org.kettlepig.engine.memory.ResourceBudget;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.plan.SamplerJobs;
import org.kettlepig.engine.profile.BatchProfile;
import org.kettlepig.engine.shuffle.GroupRowBuilder;
import org.kettlepig.engine.shuffle.KeyRange;
import org.kettlepig.engine.shuffle.Shuffle;
import org.kettlepig.engine.stats.TextFindings;
import org.kettlepig.engine.task.MapReduceTask;
import org.kettlepig.engine.task.Subtask;
import org.kettlepig.engine.task.TaskCounters;
import org.kettlepig.engine.task.TaskExecutor;

/** Runs one of the MapReduce jobs that Pig has planned: a map phase, then one for each shuffle. */
final class JobExecutor {
  private static final Log LOG = LogFactory.getLog(JobExecutor.class);

  private final MapReduceOper plan;
  private final Configuration conf;
  private final TaskExecutor taskExecutor;
  private final TaskCounters counters;
  private final JobResources resources;
  private final ResourceBudget budget;
  private final int defaultReducers;
  private final JobCommitters committers = new JobCommitters();
  private final List<StoreOutput> stores = new ArrayList<>();
  private final List<Input> inputs = new ArrayList<>();

  /** A load, and what was read of it. */
  static final class Input {
    final POLoad load;
    final List<MapSplit> splits = new ArrayList<>();
    final LongAdder records = new LongAdder();
    Optional<TextFindings> findings = Optional.empty();

    Input(POLoad load) {
      this.load = load;
    }

    long length() {
      return splits.stream().mapToLong(MapSplit::length).sum();
    }
  }

  JobExecutor(
      MapReduceOper plan,
      Configuration conf,
      TaskExecutor taskExecutor,
      TaskCounters counters,
      IntermediateData intermediateData,
      BatchProfile profile,
      int defaultReducers) {
    this.plan = plan;
    this.conf = conf;
    this.taskExecutor = taskExecutor;
    this.counters = counters;
    this.resources = new JobResources(plan, intermediateData, profile);
    resources.counted = !plan.isSampler() && !plan.isIndexer();
    this.budget = intermediateData.budget;
    this.defaultReducers = defaultReducers;
    for (POStore store : PhysicalPlans.all(plan, POStore.class)) {
      Optional<TemporaryDataset> dataset = intermediateData.find(store.getSFile());
      if (dataset.isEmpty()) {
        stores.add(StoreOutput.of(store, committers));
      }
      resources.outputs.put(
          store, dataset.isEmpty() ? stores.get(stores.size() - 1) : dataset.get());
    }
    PhysicalPlans.all(plan, POLoad.class).forEach(load -> inputs.add(new Input(load)));
  }

  TaskExecutor tasks() {
    return taskExecutor;
  }

  List<Input> inputs() {
    return inputs;
  }

  List<StoreOutput> stores() {
    return stores;
  }

  long spilledBytes() {
    return resources.reducePhases.stream().mapToLong(phase -> phase.shuffle.spilledBytes()).sum();
  }

  int reducers() {
    return plan.reducePlan.isEmpty() ? 0 : reducers(plan.getRequestedParallelism());
  }

  private int reducers(int requested) {
    if (requested > 0) {
      return requested;
    } else if (defaultReducers > 0) {
      return defaultReducers;
    }
    double bytesPerReducer =
        conf.getLong(
            PigReducerEstimator.BYTES_PER_REDUCER_PARAM,
            PigReducerEstimator.DEFAULT_BYTES_PER_REDUCER);
    int maxReducers =
        conf.getInt(
            PigReducerEstimator.MAX_REDUCER_COUNT_PARAM,
            PigReducerEstimator.DEFAULT_MAX_REDUCER_COUNT_PARAM);
    long estimated = 0;
    for (Input input : inputs) {
      estimated += JobConfiguration.estimatedBytes(input.load, conf).orElseGet(input::length);
    }
    return (int) Math.min(maxReducers, Math.max(1, Math.ceil(estimated / bytesPerReducer)));
  }

  private long inputBytes() {
    return inputs.stream().mapToLong(Input::length).sum();
  }

  /**
   * Runs the job, and reports the fraction that is done to {@code progress}.
   *
   * @param beforeCommit is called if the job has an output that is not temporary
   */
  void run(DoubleConsumer progress, Runnable beforeCommit) throws IOException {
    counters.enter();
    try {
      taskExecutor.submit(this::submit);
      resources.inputBytes = inputBytes();
      if (resources.counted) {
        resources.profile.beginJob(PhysicalPlans.all(plan, PhysicalOperator.class));
      }
      conf.setInt(MRJobConfig.NUM_REDUCES, reducers());
      if (plan.isSampler()) {
        SamplerJobs.setReducerCount(plan, this::reducers);
      }
      taskExecutor.runForJob(job -> committers.setUpJob(stores, job));
      for (POFRJoin join : PhysicalPlans.all(plan, POFRJoin.class)) {
        taskExecutor.runForTasks(
            subtask -> resources.replicatedInputs.put(join, buildTables(join, subtask)));
      }
      resources.reducePhases.addAll(ReducePhase.of(plan, reducers(), budget));
      double mapFraction = resources.reducePhases.isEmpty() ? 1 : 0.5;
      map(done -> progress.accept(done * mapFraction));
      for (int i = 0; i < resources.reducePhases.size(); i++) {
        int before = i;
        reduce(
            resources.reducePhases.get(i),
            done -> progress.accept(0.5 + (before + done) / 2 / resources.reducePhases.size()));
      }
      if (stores.stream().anyMatch(output -> !output.store().isTmpStore())) {
        beforeCommit.run();
      }
      taskExecutor.runForJob(committers::commitJob);
    } catch (IOException | RuntimeException e) {
      taskExecutor.runForJob(this::abort);
      throw e;
    } finally {
      counters.end();
      for (ReducePhase phase : resources.reducePhases) {
        phase.shuffle.close();
      }
    }
  }

  private void submit(Subtask job) throws IOException, InterruptedException {
    for (StoreOutput output : stores) {
      output.check(job);
    }
    boolean combined = !conf.getBoolean(PigConfiguration.PIG_NO_SPLIT_COMBINATION, false);
    for (Input input : inputs) {
      Optional<TemporaryDataset> dataset = resources.intermediateData.find(input.load.getLFile());
      if (dataset.isPresent()) {
        input.splits.addAll(dataset.get().splits(combined));
      } else {
        SplitFinder finder = new SplitFinder(input.load, plan.mapPlan);
        input.splits.addAll(finder.find(job));
        input.findings = finder.findings();
      }
    }
  }

  private ReplicatedInputs buildTables(POFRJoin join, Subtask job) throws IOException {
    TaskCounters buildCounters = new TaskCounters();
    buildCounters.enter();
    PipelineBuilder pipeline = new PipelineBuilder(resources, job);
    ReplicatedInputs tables = new ReplicatedInputs(pipeline.tables(join), buildCounters, counters);
    pipeline.finishFunctions();
    buildCounters.end();
    return tables;
  }

  private void map(DoubleConsumer progress) throws IOException {
    List<Map.Entry<Input, MapSplit>> splits = new ArrayList<>();
    inputs.forEach(input -> input.splits.forEach(split -> splits.add(Map.entry(input, split))));
    // Hadoop numbers its tasks, and so their files, from the largest split down.
    splits.sort(Comparator.comparingLong(entry -> -entry.getValue().length()));
    conf.setInt("pig.mapsplits.count", splits.size());
    new PhaseRunner(resources, conf, taskExecutor, plan.mapPlan, plan.combinePlan)
        .run(TaskType.MAP, divided -> mapTasks(splits, divided && !plan.isSampler()), progress);
  }

  private List<MapReduceTask> mapTasks(List<Map.Entry<Input, MapSplit>> splits, boolean divided) {
    List<MapReduceTask> tasks = new ArrayList<>();
    long bytesLeft = inputBytes();
    for (Map.Entry<Input, MapSplit> entry : splits) {
      long subtaskBytes = divided ? budget.subtaskBytes(bytesLeft) : Long.MAX_VALUE;
      bytesLeft -= entry.getValue().length();
      List<MapReduceTask.Work> subtasks = new ArrayList<>();
      for (MapSplit.Reader reader : entry.getValue().divide(subtaskBytes)) {
        subtasks.add(subtask -> map(entry.getKey(), reader, subtask));
      }
      tasks.add(new MapReduceTask(entry.getValue().pigSplit(), subtasks));
    }
    return tasks;
  }

  private void map(Input input, MapSplit.Reader reader, Subtask subtask)
      throws IOException, InterruptedException {
    PipelineBuilder pipeline = new PipelineBuilder(resources, subtask);
    try (Closeable functions = pipeline::finishFunctions) {
      input.records.add(
          reader.read(subtask, batches -> pipeline.map(plan.mapPlan, input.load, batches)));
    }
  }

  private void reduce(ReducePhase phase, DoubleConsumer progress) throws IOException {
    Shuffle shuffle = phase.shuffle;
    List<KeyRange> partitions = new ArrayList<>();
    taskExecutor.runForTasks(
        subtask -> {
          shuffle.seal(subtask);
          partitions.addAll(shuffle.partitions());
        });
    new PhaseRunner(resources, conf, taskExecutor, phase.plan)
        .run(TaskType.REDUCE, divided -> reduceTasks(phase, partitions, divided), progress);
    shuffle.close();
  }

  private List<MapReduceTask> reduceTasks(
      ReducePhase phase, List<KeyRange> partitions, boolean divided) {
    List<MapReduceTask> tasks = new ArrayList<>();
    for (KeyRange partition : partitions) {
      List<MapReduceTask.Work> subtasks = new ArrayList<>();
      for (KeyRange range : divided ? phase.shuffle.divide(partition) : List.of(partition)) {
        subtasks.add(subtask -> reduce(phase, range, subtask));
      }
      tasks.add(new MapReduceTask(null, subtasks));
    }
    return tasks;
  }

  private void reduce(ReducePhase phase, KeyRange range, Subtask subtask) throws IOException {
    PipelineBuilder pipeline = new PipelineBuilder(resources, subtask);
    try (Closeable functions = pipeline::finishFunctions) {
      GroupRowBuilder rows = pipeline.reduce(phase);
      phase.shuffle.reduce(range, rows, subtask);
      rows.finish();
    }
  }

  private void abort(Subtask job) {
    List<Closeable> steps = new ArrayList<>();
    stores.forEach(output -> steps.addAll(output.unfinished()));
    steps.addAll(committers.abortActions());
    for (Closeable step : steps) {
      try {
        step.close();
      } catch (IOException | RuntimeException e) {
        LOG.debug("The job's own failure matters more than this one", e);
      }
    }
  }
}
