package org.kettlepig.engine.profile;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.newplan.logical.relational.LOCogroup;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.stage.Stage;

/** Puts the stages that count rows and mark time into the pipeline of one subtask. */
public final class SubtaskProfile implements Closeable {
  private final BatchProfile batch;
  private final Set<OperatorMeter> phase;
  private final OperatorOwners owners;
  private final boolean counts;
  private final boolean times;
  private final List<Runnable> atEnd = new ArrayList<>();
  private final List<@Nullable OperatorMeter> meters = new CopyOnWriteArrayList<>();

  /** An index into the meters. Not volatile, since the sampler can do with a slightly old value. */
  private int current;

  SubtaskProfile(BatchProfile batch, Set<OperatorMeter> phase, boolean counts, boolean times) {
    this.phase = phase;
    this.batch = batch;
    this.owners = batch.owners;
    this.counts = counts;
    this.times = times;
    meters.add(null);
    batch.subtasks.add(this);
  }

  /** Gives the load the time that no stage takes. */
  public void startsAt(POLoad load) {
    current = add(owners.ofLoad(load));
  }

  /** The shuffle's owner gets the time that no stage takes. */
  public void startsAt(ShuffleOperators shuffle) {
    current = add(shuffle.owner(owners));
  }

  /** Wraps the stage that receives the operator's rows. */
  public Stage after(PhysicalOperator operator, Stage next) {
    return counting(owners.countedAfter(operator), next);
  }

  /** Wraps the stage that receives a shuffle's rows. */
  public Stage after(ShuffleOperators shuffle, Stage next) {
    return counting(countsGroups(shuffle) ? shuffle.owner(owners) : null, next);
  }

  /** Whether the shuffle's groups are the rows of a statement, and are counted. */
  public boolean countsGroups(ShuffleOperators shuffle) {
    OperatorMeter meter = shuffle.owner(owners);
    return counts && meter != null && meter.operator instanceof LOCogroup;
  }

  /** Wraps the operator's own stage. */
  public Stage around(PhysicalOperator operator, Stage stage) {
    return timing(owners.of(operator), stage);
  }

  /** Wraps the stage that feeds a shuffle. */
  public Stage around(ShuffleOperators shuffle, Stage stage) {
    return timing(shuffle.owner(owners), stage);
  }

  private Stage counting(@Nullable OperatorMeter meter, Stage next) {
    if (meter == null || !counts) {
      return next;
    }
    meter.startCounting();
    return meter.counting(next, atEnd);
  }

  private Stage timing(@Nullable OperatorMeter meter, Stage stage) {
    int index = add(meter);
    return meter == null || !times ? stage : new TimedStage(index, stage);
  }

  private int add(@Nullable OperatorMeter meter) {
    if (meter != null) {
      phase.add(meter);
    }
    meters.add(meter);
    return meters.size() - 1;
  }

  @Nullable OperatorMeter current() {
    return meters.get(Math.min(current, meters.size() - 1));
  }

  @Override
  public void close() {
    batch.subtasks.remove(this);
    atEnd.forEach(Runnable::run);
  }

  /** The operators on both sides of a shuffle. */
  public static final class ShuffleOperators {
    private final PhysicalOperator rearrange;
    private final PhysicalPlan plan;
    private final PhysicalOperator first;

    /** Takes the first operator after the shuffle, and its plan. */
    public ShuffleOperators(PhysicalOperator rearrange, PhysicalPlan plan, PhysicalOperator first) {
      this.rearrange = rearrange;
      this.plan = plan;
      this.first = first;
    }

    private @Nullable OperatorMeter owner(OperatorOwners owners) {
      return owners.ofShuffle(rearrange, plan, first);
    }
  }

  private final class TimedStage implements Stage {
    private final int index;
    private final Stage stage;

    TimedStage(int index, Stage stage) {
      this.index = index;
      this.stage = stage;
    }

    @Override
    public boolean accept(Object[] row) throws IOException {
      int outer = current;
      current = index;
      boolean more = stage.accept(row);
      current = outer;
      return more;
    }

    @Override
    public boolean accept(Batch rows) throws IOException {
      int outer = current;
      current = index;
      boolean more = stage.accept(rows);
      current = outer;
      return more;
    }

    @Override
    public void finish() throws IOException {
      int outer = current;
      current = index;
      stage.finish();
      current = outer;
    }
  }
}
