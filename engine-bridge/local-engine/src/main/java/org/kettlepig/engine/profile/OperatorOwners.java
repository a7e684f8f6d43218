package org.kettlepig.engine.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.PODistinct;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POOptimizedForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSkewedJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POUnion;
import org.apache.pig.impl.plan.NodeIdGenerator;
import org.apache.pig.impl.plan.OperatorKey;
import org.apache.pig.impl.plan.PlanException;
import org.apache.pig.impl.util.MultiMap;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.parser.SourceLocation;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.PhysicalPlans;

/** Finds the logical operator that a physical one was made for. */
final class OperatorOwners {
  final IdentityHashMap<Operator, OperatorMeter> meters = new IdentityHashMap<>();

  private final IdentityHashMap<PhysicalOperator, OperatorMeter> owners = new IdentityHashMap<>();
  private final IdentityHashMap<PhysicalOperator, @Nullable OperatorMeter> byLastOperator =
      new IdentityHashMap<>();

  /** Pig folds a FOREACH into a join by making another with the same inner plans. */
  private final IdentityHashMap<List<PhysicalPlan>, OperatorMeter> byInnerPlans =
      new IdentityHashMap<>();

  private final Map<Long, OperatorMeter> byPlace = new HashMap<>();

  /**
   * Call it before Pig divides the physical plan into jobs.
   *
   * @param translation the last physical operator of each logical one
   * @param countsAll whether the plan may be changed so that every operator can be counted
   */
  OperatorOwners(
      LogicalPlan logical,
      PhysicalPlan physical,
      Map<Operator, PhysicalOperator> translation,
      boolean countsAll)
      throws PlanException {
    for (Operator operator : LogicalOperators.of(logical)) {
      OperatorMeter meter = new OperatorMeter((LogicalRelationalOperator) operator);
      meters.put(operator, meter);
      PhysicalOperator end = translation.get(operator);
      if (end != null) {
        byLastOperator.put(countsAll ? endOf(end, physical) : end, meter);
      }
      if (end instanceof POForEach) {
        byInnerPlans.put(((POForEach) end).getInputPlans(), meter);
      }
      SourceLocation at = operator.getLocation();
      if (at != null && at.line() > 0) {
        byPlace.putIfAbsent(LogicalOperators.place(at.line(), at.offset()), meter);
      }
    }
    byLastOperator.forEach((end, meter) -> own(end, Objects.requireNonNull(meter), physical));
  }

  /**
   * Pig replaces these operators with others that do not tell where they came from. A union of one
   * input after them stays in the plan, and does nothing.
   */
  private static PhysicalOperator endOf(PhysicalOperator operator, PhysicalPlan plan)
      throws PlanException {
    if (!(operator instanceof PODistinct || operator instanceof POSkewedJoin)) {
      return operator;
    }
    // Pig orders an operator's inputs by their keys. To keep that order, each gets a union.
    PhysicalOperator next = PhysicalPlans.after(plan, operator);
    List<PhysicalOperator> inputs = new ArrayList<>(plan.getPredecessors(next));
    Collections.sort(inputs);
    for (PhysicalOperator input : inputs) {
      insertUnion(input, next, plan);
    }
    return PhysicalPlans.after(plan, operator);
  }

  private static void insertUnion(PhysicalOperator input, PhysicalOperator next, PhysicalPlan plan)
      throws PlanException {
    String scope = input.getOperatorKey().getScope();
    POUnion union =
        new POUnion(new OperatorKey(scope, NodeIdGenerator.getGenerator().getNextNodeId(scope)));
    union.setResultType(input.getResultType());
    plan.add(union);
    plan.insertBetween(input, union, next);
    if (next instanceof POSkewedJoin) {
      // This join finds the keys of an input by the operator before it.
      MultiMap<PhysicalOperator, PhysicalPlan> keys = ((POSkewedJoin) next).getJoinPlans();
      keys.put(union, keys.removeKey(input));
    }
  }

  private void own(PhysicalOperator operator, OperatorMeter meter, PhysicalPlan plan) {
    owners.put(operator, meter);
    for (PhysicalOperator before :
        Objects.requireNonNullElse(plan.getPredecessors(operator), List.<PhysicalOperator>of())) {
      if (!byLastOperator.containsKey(before)) {
        own(before, meter, plan);
      }
    }
  }

  /** Null for most of the operators that Pig adds as it makes the jobs. */
  @Nullable OperatorMeter of(PhysicalOperator operator) {
    OperatorMeter meter = owners.get(operator);
    for (PhysicalOperator.OriginalLocation at : operator.getOriginalLocations()) {
      if (meter == null) {
        meter = byPlace.get(LogicalOperators.place(at.getLine(), at.getOffset()));
      }
    }
    return meter;
  }

  /** The logical operator whose rows are those that leave this one, if they have to be counted. */
  synchronized @Nullable OperatorMeter countedAfter(PhysicalOperator operator) {
    OperatorMeter meter =
        operator instanceof POOptimizedForEach
            ? byInnerPlans.get(((POForEach) operator).getInputPlans())
            : byLastOperator.get(operator);
    return meter != null && LogicalOperators.needsCounting(meter.operator) ? meter : null;
  }

  /** Gives the load a count of its own for the job that starts. */
  synchronized void beginPass(POLoad load) {
    OperatorMeter meter = ofLoad(load);
    byLastOperator.put(load, meter == null ? null : meter.newPass());
  }

  /** Pig may have copied the load, which keeps its signature. */
  @Nullable OperatorMeter ofLoad(POLoad load) {
    for (OperatorMeter meter : meters.values()) {
      if (meter.operator instanceof LOLoad
          && ((LOLoad) meter.operator).getSignature().equals(load.getSignature())
          && ((LOLoad) meter.operator)
              .getFileSpec()
              .getFileName()
              .equals(load.getLFile().getFileName())) {
        return meter;
      }
    }
    return null;
  }

  /**
   * The operator that a shuffle serves.
   *
   * @param first the first operator after the shuffle, in the given plan
   */
  @Nullable OperatorMeter ofShuffle(
      PhysicalOperator rearrange, PhysicalPlan plan, PhysicalOperator first) {
    OperatorMeter meter = of(rearrange);
    List<PhysicalOperator> next = List.of(first);
    while (meter == null && !next.isEmpty()) {
      OperatorMeter later = owners.get(next.get(0));
      if (later != null) {
        return next.get(0) instanceof POUnion
            ? later
            : meters.get(LogicalOperators.inputs(later.operator).get(0));
      }
      next = PhysicalPlans.successors(plan, next.get(0));
    }
    return meter;
  }
}
