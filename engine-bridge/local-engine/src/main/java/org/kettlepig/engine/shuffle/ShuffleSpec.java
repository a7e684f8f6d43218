package org.kettlepig.engine.shuffle;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.CombinerPackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.JoinPackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.LitePackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLimit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.Packager;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.PrivateFields;
import org.kettlepig.engine.plan.NestedLimit;
import org.kettlepig.engine.plan.NestedTop;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.row.RowDecoder;

/** Describes the records of one shuffle, and the rows that the reduce side makes from them. */
public final class ShuffleSpec {
  /** What the reducer makes of the records. */
  enum Kind {
    /** Rows in the order of their keys. */
    ORDER,
    /** Each key once. Records have no values. */
    DISTINCT,
    /** The key, and for each input a bag of its rows. */
    GROUP,
    /** The key, and for each algebraic function a bag of its partial results. */
    COMBINED
  }

  private static final boolean[] ASCENDING = {true};

  final Kind kind;
  final Packager packager;
  final byte keyType;
  final int reducers;

  /**
   * Whether an {@link OrderedKeyWriter} writes the groups. That cannot be decoded, so each value
   * then begins with the key.
   */
  final boolean orderedGroups;

  final boolean[] ascending;
  final boolean[] secondaryAscending;

  /** Whether the key was put into a tuple so that it could share a job with other types. */
  final boolean wrappedKey;

  /** How many rows of an ORDER, or of each group, a LIMIT lets through; -1 if there is none. */
  final long limit;

  /** If not null, the reducer sorts each group, and uses only its first rows. */
  final @Nullable NestedTop top;

  /**
   * {@code rearrange} is any one that feeds the packager, and {@code consumer} follows the
   * packager.
   */
  public ShuffleSpec(
      MapReduceOper job,
      POLocalRearrange rearrange,
      Packager packager,
      PhysicalOperator consumer,
      boolean wrappedKey,
      int reducers)
      throws IOException {
    this.packager = packager;
    this.keyType = rearrange.getMainKeyType();
    this.wrappedKey = wrappedKey;
    this.reducers = reducers;
    if (packager instanceof LitePackager) {
      kind = Kind.ORDER;
    } else if (packager instanceof CombinerPackager) {
      kind = Kind.COMBINED;
    } else {
      kind = packager.isDistinct() ? Kind.DISTINCT : Kind.GROUP;
    }
    // The packager has this flag too, but loses it when Pig turns it into a JoinPackager.
    orderedGroups = job.getUseSecondaryKey() || PrivateFields.usesTypedComparator(job);
    ascending = kind == Kind.ORDER ? job.getSortOrder() : ASCENDING;
    secondaryAscending = Objects.requireNonNullElse(job.getSecondarySortOrder(), ASCENDING);
    List<POLimit> limits = PhysicalPlans.all(job.combinePlan, POLimit.class);
    if (kind == Kind.ORDER) {
      limit = limits.isEmpty() ? -1 : limits.get(0).getLimit();
    } else {
      boolean sortedGroups = job.getUseSecondaryKey() && packager.getNumInputs() == 1;
      limit = sortedGroups ? NestedLimit.rowsPerGroup(consumer) : -1;
    }
    // Each row whose key is NaN is a group of its own.
    boolean plainGroups =
        hasBags() && !orderedGroups && packager.getNumInputs() == 1 && keyType != DataType.DOUBLE;
    top = plainGroups && !(packager instanceof JoinPackager) ? NestedTop.of(consumer) : null;
  }

  /** Whether the reducer gives the sorted rows themselves, which Pig gets by flattening a bag. */
  public boolean isOrder() {
    return kind == Kind.ORDER;
  }

  public boolean isDistinct() {
    return kind == Kind.DISTINCT;
  }

  public boolean hasBags() {
    return kind == Kind.GROUP;
  }

  public boolean isCombined() {
    return kind == Kind.COMBINED;
  }

  /** For each input of a GROUP, whether a key without a row from it is dropped. */
  boolean[] requiredInputs() {
    boolean[] required = packager.getInner().clone();
    if (packager instanceof JoinPackager) {
      // Pig streams a join's last input, and so has nothing to do if that is empty.
      required[required.length - 1] = true;
    }
    return required;
  }

  /**
   * Pig's reducers compare a key that is one double with {@code ==}, so each record with NaN is a
   * group of its own. Its combiners compare bytes, and leave one such record for each map task.
   */
  boolean isNanKey(@Nullable Object key) {
    return keyType == DataType.DOUBLE && !orderedGroups && key != null && ((Double) key).isNaN();
  }

  /** Whether a key may be NaN, which Pig groups only within a task. */
  public boolean keysDependOnTask() {
    return isNanKey(Double.NaN);
  }

  /** The key of a record that is not an ORDER's. */
  @Nullable Object readKey(ShuffleRecord record, RowDecoder decoder) throws IOException {
    if (orderedGroups) {
      return decoder.at(record.bytes, record.valueStart + Integer.BYTES).value();
    }
    return HadoopKeyFormat.read(
        keyType, decoder.at(record.bytes, record.keyStart + partitionBytes()));
  }

  /**
   * The length of the reducer's number before each group. An ORDER is partitioned by range instead.
   */
  int partitionBytes() {
    return reducers > 1 && kind != Kind.ORDER ? 3 : 0;
  }
}
