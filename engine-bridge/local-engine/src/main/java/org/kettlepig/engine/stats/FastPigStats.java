package org.kettlepig.engine.stats;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.mapred.JobClient;
import org.apache.pig.PigException;
import org.apache.pig.PigWarning;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.builtin.LOG;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.mapreduce.MRScriptState;

/** The statistics of a batch that the fast engine ran. */
public final class FastPigStats extends PigStats {
  private static final Log LOG = LogFactory.getLog(FastPigStats.class);

  private final List<FastJobStats> jobs = new ArrayList<>();

  private final Map<String, TextFindings> findings = new HashMap<>();

  public FastPigStats(PigContext context) {
    pigContext = context;
    jobPlan = new JobGraph();
  }

  public FastJobStats addJob(MapReduceOper plan, MRScriptState script, List<FastJobStats> before) {
    FastJobStats job = new FastJobStats(plan, jobPlan);
    job.annotate(JobStats.ALIAS, script.getAlias(plan));
    job.annotate(JobStats.ALIAS_LOCATION, script.getAliasLocation(plan));
    job.annotate(JobStats.FEATURE, script.getPigFeature(plan));
    jobs.add(job);
    jobPlan.add(job);
    before.forEach(earlier -> jobPlan.connect(earlier, job));
    return job;
  }

  /** The batch's error is that of its earliest job, whichever fails first. */
  public void fail(FastJobStats job, Exception cause) {
    job.setSuccessful(false);
    job.setBackendException(cause);
    job.setErrorMsg(cause.toString());
    if (jobs.subList(0, jobs.indexOf(job)).stream().allMatch(it -> it.getException() == null)) {
      errorThrowable = cause;
      errorMessage = cause.getMessage();
      errorCode = cause instanceof PigException ? ((PigException) cause).getErrorCode() : -1;
    }
  }

  /** Logs the totals of the jobs that succeeded, as Pig does. */
  public void logWarnings() {
    for (PigWarning kind : PigWarning.values()) {
      long count =
          jobs.stream().filter(JobStats::isSuccessful).mapToLong(job -> job.count(kind)).sum();
      if (count > 0) {
        LOG.warn("Encountered Warning " + kind + " " + count + " time(s).");
      }
    }
  }

  /** How much of the shuffles did not fit in memory. */
  public long spilledBytes() {
    return jobs.stream().mapToLong(FastJobStats::spilledBytes).sum();
  }

  public void addFindings(POLoad load, TextFindings found) {
    findings.put(load.getSignature(), found);
  }

  /** Present if the batch succeeded, and the engine read all the text of the load itself. */
  public Optional<TextFindings> findings(String loadSignature) {
    return Optional.ofNullable(isSuccessful() ? findings.get(loadSignature) : null);
  }

  @Override
  public String getDisplayString() {
    return jobs.stream().map(JobStats::getDisplayString).collect(Collectors.joining());
  }

  @Override
  @SuppressWarnings("NullAway") // Pig's contract for an engine that has none.
  public JobClient getJobClient() {
    return null;
  }

  @Override
  public boolean isEmbedded() {
    return false;
  }

  @Override
  public Map<String, List<PigStats>> getAllStats() {
    throw new UnsupportedOperationException();
  }

  @Override
  public List<String> getAllErrorMessages() {
    throw new UnsupportedOperationException();
  }

  @Override
  public long getSMMSpillCount() {
    return jobs.stream().mapToLong(JobStats::getSMMSpillCount).sum();
  }

  @Override
  public long getProactiveSpillCountObjects() {
    return jobs.stream().mapToLong(JobStats::getProactiveSpillCountObjects).sum();
  }

  @Override
  public long getProactiveSpillCountRecords() {
    return jobs.stream().mapToLong(JobStats::getProactiveSpillCountRecs).sum();
  }
}
