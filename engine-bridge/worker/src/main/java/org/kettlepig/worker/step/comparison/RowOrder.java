package org.kettlepig.worker.step.comparison;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.expression.LogicalExpressionPlan;
import org.apache.pig.newplan.logical.expression.ProjectExpression;
import org.apache.pig.newplan.logical.relational.LOCogroup;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOLimit;
import org.apache.pig.newplan.logical.relational.LORank;
import org.apache.pig.newplan.logical.relational.LOSort;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LOSplitOutput;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;
import org.kettlepig.worker.pigcompat.LogicalPlans;

/** The order that a plan gives to a relation's rows. */
@AutoValue
abstract class RowOrder implements Serializable {
  /** What puts the rows in order. */
  enum Cause {
    NOTHING,
    GROUP,
    SORT
  }

  static final RowOrder NONE = of(Cause.NOTHING, List.of(), false, -1);

  abstract Cause cause();

  /** The positions of the leading keys, as far as the relation still has them. */
  abstract List<Integer> keys();

  abstract boolean hasAllKeys();

  /** The number of sorted rows that a LIMIT keeps, or -1. */
  abstract long limit();

  private static RowOrder of(Cause cause, List<Integer> keys, boolean hasAllKeys, long limit) {
    return new AutoValue_RowOrder(cause, List.copyOf(keys), hasAllKeys, limit);
  }

  static RowOrder of(Operator operator) throws FrontendException {
    if (operator instanceof LOSort) {
      return ofSort((LOSort) operator);
    } else if (operator instanceof LORank) {
      return of(Cause.SORT, List.of(0), true, -1);
    } else if (operator instanceof LOCogroup) {
      boolean shuffled = ((LOCogroup) operator).getGroupType() == LOCogroup.GROUPTYPE.REGULAR;
      return shuffled ? of(Cause.GROUP, List.of(0), true, -1) : NONE;
    } else if (operator instanceof LOForEach) {
      return ofForEach((LOForEach) operator);
    } else if (operator instanceof LOLimit) {
      RowOrder order = of(LogicalPlans.inputOf(operator));
      return order.cause() == Cause.SORT
          ? of(Cause.SORT, order.keys(), order.hasAllKeys(), ((LOLimit) operator).getLimit())
          : NONE;
    }
    boolean passesRowsOn =
        operator instanceof LOStore
            || operator instanceof LOFilter
            || operator instanceof LOSplit
            || operator instanceof LOSplitOutput;
    return passesRowsOn ? of(LogicalPlans.inputOf(operator)) : NONE;
  }

  private static RowOrder ofSort(LOSort sort) {
    List<Integer> keys = new ArrayList<>();
    for (LogicalExpressionPlan plan : sort.getSortColPlans()) {
      Operator key = plan.getSources().get(0);
      if (!(key instanceof ProjectExpression) || ((ProjectExpression) key).isRangeOrStarProject()) {
        break;
      }
      keys.add(((ProjectExpression) key).getColNum());
    }
    return of(Cause.SORT, keys, keys.size() == sort.getSortColPlans().size(), sort.getLimit());
  }

  /** A field that is passed on unchanged keeps its uid. */
  private static RowOrder ofForEach(LOForEach forEach) throws FrontendException {
    LogicalRelationalOperator input = LogicalPlans.inputOf(forEach);
    RowOrder order = of(input);
    List<Long> before = uidsOf(input.getSchema());
    List<Long> after = uidsOf(forEach.getSchema());
    List<Integer> keys =
        order.keys().stream()
            .map(key -> key < before.size() ? after.indexOf(before.get(key)) : -1)
            .takeWhile(key -> key >= 0)
            .collect(toList());
    boolean hasAllKeys = order.hasAllKeys() && keys.size() == order.keys().size();
    return of(order.cause(), keys, hasAllKeys, order.limit());
  }

  private static List<Long> uidsOf(@Nullable LogicalSchema schema) {
    return schema == null
        ? List.of()
        : schema.getFields().stream().map(field -> field.uid).collect(toList());
  }

  Tuple keyOf(Tuple row) {
    List<@Nullable Object> key = new ArrayList<>();
    keys().forEach(index -> key.add(index < row.size() ? row.getAll().get(index) : null));
    return TupleFactory.getInstance().newTupleNoCopy(key);
  }
}
