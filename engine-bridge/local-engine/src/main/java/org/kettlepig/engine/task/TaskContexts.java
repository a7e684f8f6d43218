package org.kettlepig.engine.task;

import java.util.ArrayList;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.pig.PigConstants;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigMapReduce;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.ProgressableReporter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.PrivateFields;

/**
 * Fills the statics and thread-locals in which Pig's and users' code look for their job and task.
 * Pig's local mode has three kinds of thread, and {@link UDFContext} differs on each.
 */
final class TaskContexts {
  private static final ThreadLocal<@Nullable InputSplit> SPLIT = new ThreadLocal<>();

  private final Configuration conf;
  private final JobID job;
  private final ArrayList<String> imports = PigContext.getPackageImportList();
  private final UDFContext frontEnd = UDFContext.getUDFContext().clone();

  /** The front end's properties at the time when Pig would send them with the job. */
  private final UDFContext sent = PrivateFields.deepCopy(frontEnd);

  private final UDFContext jobContext = PrivateFields.deepCopy(sent);
  private final ThreadLocal<UDFContext> taskContext =
      ThreadLocal.withInitial(() -> PrivateFields.deepCopy(sent));

  /** Called on the script's thread. */
  TaskContexts(Configuration conf, JobID job) {
    this.conf = conf;
    this.job = job;
  }

  /** Enters the thread that waits for the job's tasks. */
  void enterWaitingThread() {
    PigContext.setPackageImportList(imports);
    UDFContext.setUdfContext(PrivateFields.deepCopy(sent));
  }

  /** Enters the front end. Changes to its properties reach later jobs, but not this one. */
  TaskAttemptContext enterSubmission() {
    return enter(frontEnd, new JobConf(conf), attempt(TaskType.MAP, 0), null);
  }

  /**
   * Enters the job's thread. It counts as the front end, but has its own properties from set-up to
   * commit.
   */
  TaskAttemptContext enterJob() {
    return enter(jobContext, new JobConf(conf), attempt(TaskType.MAP, 0), null);
  }

  /** Enters a task, which is the back end. */
  @SuppressWarnings("deprecation") // Old UDFs still read sJobConf.
  TaskAttemptContext enterTask(TaskType type, int task, @Nullable InputSplit split) {
    TaskAttemptID attempt = attempt(type, task);
    JobConf jobConf = new JobConf(conf);
    jobConf.set(MRJobConfig.TASK_ID, attempt.getTaskID().toString());
    jobConf.set(MRJobConfig.TASK_ATTEMPT_ID, attempt.toString());
    jobConf.setBoolean(MRJobConfig.TASK_ISMAP, type == TaskType.MAP);
    jobConf.setInt(MRJobConfig.TASK_PARTITION, task);
    jobConf.setInt(PigConstants.TASK_INDEX, task);
    TaskAttemptContext context = enter(taskContext.get(), jobConf, attempt, split);
    PigMapReduce.sJobContext = context;
    PigMapReduce.sJobConf = jobConf;
    PigMapReduce.sJobConfInternal.set(jobConf);
    PhysicalOperator.setReporter(new ProgressableReporter(context));
    return context;
  }

  private TaskAttemptID attempt(TaskType type, int task) {
    return new TaskAttemptID(new TaskID(job, type, task), 0);
  }

  private TaskAttemptContext enter(
      UDFContext functions, JobConf jobConf, TaskAttemptID attempt, @Nullable InputSplit split) {
    PigContext.setPackageImportList(imports);
    UDFContext.setUdfContext(functions);
    functions.addJobConf(jobConf);
    SPLIT.set(split);
    // Pig's merge COGROUP and some UDFs cast the context to Mapper.Context, to get the split.
    return new WrappedMapper<>()
        .getMapContext(
            new MapContextImpl<>(
                jobConf, attempt, null, null, null, PigStatusReporter.getInstance(), split) {
              /** STREAM asks the static context, which may be that of another job's task. */
              @Override
              public @Nullable InputSplit getInputSplit() {
                InputSplit own = SPLIT.get();
                return own == null ? split : own;
              }
            });
  }
}
