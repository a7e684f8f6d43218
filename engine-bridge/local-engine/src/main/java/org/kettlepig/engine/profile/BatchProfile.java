package org.kettlepig.engine.profile;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.impl.plan.PlanException;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.jspecify.annotations.Nullable;

/**
 * Measures a batch. Rows are always counted, for its progress. Times are taken only if the written
 * plan is given: a thread then looks at intervals which operator each subtask is in.
 */
public final class BatchProfile implements AutoCloseable {
  private static final int SAMPLE_MILLIS = 5;

  final OperatorOwners owners;
  final Set<SubtaskProfile> subtasks = ConcurrentHashMap.newKeySet();

  /** For each job that is running, the operators of its current phase. */
  private final Map<MapReduceOper, Set<OperatorMeter>> running = new ConcurrentHashMap<>();

  private final @Nullable WrittenPlan written;
  private final Thread sampler = new Thread(this::sampleUntilClosed, "pig-profile");
  private long lastSample = System.nanoTime();

  /**
   * Call it before Pig divides the physical plan into jobs.
   *
   * @param translation the last physical operator of each logical one
   */
  public BatchProfile(
      @Nullable WrittenPlan written,
      LogicalPlan optimised,
      PhysicalPlan physical,
      Map<Operator, PhysicalOperator> translation)
      throws PlanException {
    this.written = written;
    owners = new OperatorOwners(optimised, physical, translation, written != null);
    if (written != null) {
      sampler.setDaemon(true);
      sampler.start();
    }
  }

  private void sampleUntilClosed() {
    try {
      while (true) {
        Thread.sleep(SAMPLE_MILLIS);
        sample();
      }
    } catch (InterruptedException closed) {
      // The batch has ended.
    }
  }

  private void sample() {
    long now = System.nanoTime();
    List<SubtaskProfile> busy = List.copyOf(subtasks);
    for (SubtaskProfile subtask : busy) {
      OperatorMeter meter = subtask.current();
      if (meter != null) {
        meter.addTime((now - lastSample) / busy.size());
      }
    }
    lastSample = now;
  }

  /** Called for the operators of a job that starts, unless it only samples or indexes its input. */
  public void beginJob(List<PhysicalOperator> operators) {
    for (PhysicalOperator operator : operators) {
      if (operator instanceof POLoad) {
        owners.beginPass((POLoad) operator);
      }
      OperatorMeter meter = owners.countedAfter(operator);
      if (meter != null) {
        meter.startCounting();
      }
    }
  }

  /** Called when a job begins its next phase, or ends. */
  public void forgetPhase(MapReduceOper job) {
    running.remove(job);
  }

  /** The caller closes it when the subtask ends. */
  public SubtaskProfile beginSubtask(MapReduceOper job, boolean counts) {
    Set<OperatorMeter> phase =
        running.computeIfAbsent(job, unused -> ConcurrentHashMap.newKeySet());
    return new SubtaskProfile(this, phase, counts, written != null);
  }

  /**
   * The optimised operators of the current phases in the script's order, with their rows so far.
   */
  public List<StatementProfile> running() {
    List<StatementProfile> profiles = new ArrayList<>();
    Set<OperatorMeter> meters = new HashSet<>();
    running.values().forEach(meters::addAll);
    for (OperatorMeter meter : meters) {
      Long rows = meter.rows();
      if (meter.operator.getLocation().line() > 0) {
        RowCount count = rows == null ? null : new RowCount(rows, false);
        profiles.add(new StatementProfile(meter.operator, count, Duration.ZERO));
      }
    }
    profiles.sort(Comparator.comparingInt(profile -> profile.operator().getLocation().line()));
    return profiles;
  }

  /** The operators as the script wrote them, each after its inputs. None without a written plan. */
  public List<StatementProfile> statements(boolean succeeded) {
    return written == null
        ? List.of()
        : new StatementAttribution(written, owners.meters, succeeded).profiles();
  }

  @Override
  public void close() {
    sampler.interrupt();
  }
}
