package org.kettlepig.engine.job;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.pig.PigException;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.JobControlCompiler;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.plans.MROperPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.builtin.LOG;
import org.apache.pig.data.SchemaTupleBackend;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.PigImplConstants;
import org.apache.pig.impl.plan.PlanException;
import org.apache.pig.impl.util.SpillableMemoryManager;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.mapreduce.MRScriptState;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.io.StoreOutput;
import org.kettlepig.engine.memory.ResourceBudget;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.plan.SortJobFusion;
import org.kettlepig.engine.profile.BatchProfile;
import org.kettlepig.engine.stats.FastJobStats;
import org.kettlepig.engine.stats.FastPigStats;
import org.kettlepig.engine.task.TaskExecutor;

/** Runs a plan's jobs, and reports on them as Pig's launcher does. */
public final class BatchExecutor {
  private static final Log LOG = LogFactory.getLog(BatchExecutor.class);
  private static final int STOPPED_ON_FAILURE = 6017;
  private static final AtomicInteger JOBS_PLANNED = new AtomicInteger();

  private final MROperPlan plan;
  private final PigContext context;
  private final BatchProfile profile;
  private final BooleanSupplier stopped;
  private final Configuration conf;
  private final MRScriptState script = MRScriptState.get();
  private final FastPigStats stats;
  private final Set<MapReduceOper> skippedJobs;

  private final List<BatchJob> jobs = new ArrayList<>();
  private final Map<MapReduceOper, BatchJob> jobsByPlan = new HashMap<>();
  private final int jobsBefore;
  private final Set<POStore> existingLocations = new HashSet<>();
  private int percentDone;

  public BatchExecutor(
      MROperPlan plan, PigContext context, BatchProfile profile, BooleanSupplier stopped)
      throws PlanException {
    this.plan = plan;
    this.context = context;
    this.profile = profile;
    this.stopped = stopped;
    conf = new JobConf(ConfigurationUtil.toConfiguration(context.getProperties()));
    conf.setLong("pig.script.submitted.timestamp", System.currentTimeMillis());
    conf.setBoolean(PigImplConstants.PIG_EXECTYPE_MODE_LOCAL, true);
    ConfigurationUtil.replaceConfigForLocalMode(conf);
    JobControlCompiler.configureCompression(conf);
    stats = new FastPigStats(context);
    skippedJobs = SortJobFusion.apply(plan, conf);
    List<MapReduceOper> all = new ArrayList<>();
    plan.forEach(all::add);
    Collections.sort(all);
    all.removeAll(skippedJobs);
    all.forEach(this::schedule);
    jobsBefore = JOBS_PLANNED.getAndAdd(jobs.size());
  }

  private BatchJob schedule(MapReduceOper job) {
    BatchJob scheduled = jobsByPlan.get(job);
    if (scheduled == null) {
      List<BatchJob> before = new ArrayList<>();
      List<FastJobStats> statsBefore = new ArrayList<>();
      dependencies(job).forEach(earlier -> before.add(schedule(earlier)));
      before.forEach(earlier -> statsBefore.add(earlier.stats));
      scheduled = new BatchJob(jobs.size(), job, before, stats.addJob(job, script, statsBefore));
      jobs.add(scheduled);
      jobsByPlan.put(job, scheduled);
    }
    return scheduled;
  }

  private Set<MapReduceOper> dependencies(MapReduceOper job) {
    Set<MapReduceOper> found = new TreeSet<>();
    for (MapReduceOper earlier : PhysicalPlans.predecessors(plan, job)) {
      found.addAll(skippedJobs.contains(earlier) ? dependencies(earlier) : Set.of(earlier));
    }
    return found;
  }

  public PigStats run() throws IOException {
    PigStats.start(stats).start();
    script.emitInitialPlanNotification(plan);
    script.emitLaunchStartedNotification(jobs.size());
    Utils.setDefaultTimeZone(conf);
    SpillableMemoryManager.getInstance().configure(conf);
    // Pig's operators require this even though schema tuples are off. Without the reset, Pig warns
    // about a second initialization.
    SchemaTupleBackend.reset();
    SchemaTupleBackend.initialize(conf, true);
    boolean stopOnFailure = conf.getBoolean("stop.on.failure", false);
    try (IntermediateData data =
        new IntermediateData(jobsByPlan.keySet(), new ResourceBudget(conf))) {
      new JobScheduler(jobs, data, conf, stopOnFailure, new Reporter(data)).run();
    }
    stats.stop();
    script.emitProgressUpdatedNotification(100);
    script.emitLaunchCompletedNotification(stats.getNumberSuccessfulJobs());
    LOG.info(stats.getDisplayString());
    stats.logWarnings();
    cleanUp();
    if (stopOnFailure && !stats.isSuccessful()) {
      throw new ExecException(
          "Stopping execution on job failure with -stop_on_failure option",
          STOPPED_ON_FAILURE,
          PigException.REMOTE_ENVIRONMENT,
          stats.getErrorThrowable());
    }
    return stats;
  }

  private final class Reporter implements JobScheduler.Listener {
    private final IntermediateData data;

    Reporter(IntermediateData data) {
      this.data = data;
    }

    @Override
    public JobExecutor start(BatchJob job, BooleanSupplier cancelled) throws IOException {
      // RANDOM takes its seed from the job's id.
      int cluster = ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
      JobID id = new JobID("local" + cluster, jobsBefore + job.index + 1);
      Configuration jobConf = JobConfiguration.of(job.plan, id, conf, context, data);
      job.stats.start(id, jobConf);
      script.emitJobsSubmittedNotification(1);
      script.emitJobStartedNotification(id.toString());
      BooleanSupplier ends = () -> stopped.getAsBoolean() || cancelled.getAsBoolean();
      TaskExecutor tasks = new TaskExecutor(jobConf, id, data.budget, data.largeBags, ends);
      return new JobExecutor(
          job.plan, jobConf, tasks, job.stats.counters(), data, profile, context.defaultParallel);
    }

    /** Also when the percentage is the same, since a listener may want the rows so far. */
    @Override
    public void progress() {
      double done = 0;
      for (BatchJob job : jobs) {
        done += job.fractionDone;
      }
      percentDone = Math.max(percentDone, Math.min(99, (int) (done / jobs.size() * 100)));
      script.emitProgressUpdatedNotification(percentDone);
    }

    @Override
    public void end(BatchJob job, JobExecutor executor, @Nullable Exception failure) {
      profile.forgetPhase(job.plan);
      if (failure == null) {
        job.stats.setSuccessful(true);
        recordStatistics(executor, job.stats, data);
        job.stats.getOutputs().forEach(script::emitOutputCompletedNotification);
        script.emitjobFinishedNotification(job.stats);
      } else {
        LOG.error("Job " + job.stats.getJobId() + " failed", failure);
        stats.fail(job.stats, failure);
        recordStatistics(executor, job.stats, data);
        script.emitJobFailedNotification(job.stats);
      }
    }

    @Override
    public void undo(BatchJob job, JobExecutor executor) throws IOException {
      profile.forgetPhase(job.plan);
      LOG.info("Job " + job.stats.getJobId() + " was cancelled, because an earlier job failed");
      job.stats.markNotRun();
      for (StoreOutput output : executor.stores()) {
        if (!output.store().isTmpStore() && !output.locationExisted()) {
          cleanUp(output.store(), false, job.stats.conf());
        }
      }
    }
  }

  private void recordStatistics(
      JobExecutor executor, FastJobStats jobStats, IntermediateData data) {
    int maps = 0;
    for (JobExecutor.Input input : executor.inputs()) {
      maps += input.splits.size();
      if (data.find(input.load.getLFile()).isEmpty()) {
        jobStats.addInput(input.load, input.length(), input.records.sum());
        input.findings.ifPresent(findings -> stats.addFindings(input.load, findings));
      }
    }
    for (StoreOutput output : executor.stores()) {
      if (!output.store().isTmpStore()) {
        jobStats.addOutput(output.store(), output.records());
      }
      if (output.locationExisted()) {
        existingLocations.add(output.store());
      }
    }
    jobStats.end(maps, executor.reducers(), executor.spilledBytes());
  }

  /** As in Pig, the batch's properties are gone by now, and each storer is a new instance. */
  private void cleanUp() throws IOException {
    UDFContext.getUDFContext().reset();
    for (OutputStats output : stats.getOutputStats()) {
      if (output.isSuccessful() || !existingLocations.contains(output.getPOStore())) {
        cleanUp(output.getPOStore(), output.isSuccessful(), output.getConf());
      }
    }
  }

  private static void cleanUp(POStore store, boolean succeeded, Configuration jobConf)
      throws IOException {
    StoreFuncInterface storer = new POStore(store).getStoreFunc();
    Job job = Job.getInstance(jobConf);
    try {
      if (succeeded) {
        storer.cleanupOnSuccess(store.getSFile().getFileName(), job);
      } else {
        storer.cleanupOnFailure(store.getSFile().getFileName(), job);
      }
    } catch (AbstractMethodError e) {
      LOG.debug("The storer was built for a Pig that had no such method", e);
    }
  }
}
