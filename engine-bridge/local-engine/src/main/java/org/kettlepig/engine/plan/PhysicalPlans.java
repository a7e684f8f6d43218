package org.kettlepig.engine.plan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.plans.MROperPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.JoinPackager;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POCollectedGroup;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.PODemux;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFRJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFilter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLimit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPackage;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POPreCombinerLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSort;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSplit;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.builtin.ReadScalars;
import org.apache.pig.impl.io.FileSpec;

/** Null-safe navigation of Pig's physical plans, and searches in them. */
public final class PhysicalPlans {
  private PhysicalPlans() {}

  public static PhysicalOperator leaf(PhysicalPlan plan) {
    return plan.getLeaves().get(0);
  }

  public static List<PhysicalOperator> inputs(PhysicalOperator operator) {
    return Objects.requireNonNullElse(operator.getInputs(), List.of());
  }

  public static List<PhysicalOperator> successors(PhysicalPlan plan, PhysicalOperator operator) {
    return Objects.requireNonNullElse(plan.getSuccessors(operator), List.of());
  }

  /** The only operator that follows this one. */
  public static PhysicalOperator after(PhysicalPlan plan, PhysicalOperator operator) {
    return successors(plan, operator).get(0);
  }

  public static List<MapReduceOper> predecessors(MROperPlan plan, MapReduceOper job) {
    return Objects.requireNonNullElse(plan.getPredecessors(job), List.of());
  }

  /** Whether the operator is a FOREACH with a FLATTEN. */
  public static boolean flattens(PhysicalOperator operator) {
    return operator instanceof POForEach
        && ((POForEach) operator).getToBeFlattened().contains(true);
  }

  /** Whether it stands for all the fields from some column on: {@code *} or {@code $2..}. */
  public static boolean isRange(PhysicalOperator operator) {
    return operator instanceof POProject && ((POProject) operator).isProjectToEnd();
  }

  /** The operators of a kind, those in inner plans included, in the order of their creation. */
  public static <T> List<T> all(PhysicalPlan plan, Class<T> kind) {
    List<PhysicalOperator> operators = new ArrayList<>();
    plan.forEach(operators::add);
    Collections.sort(operators);
    List<T> found = new ArrayList<>();
    for (PhysicalOperator operator : operators) {
      if (kind.isInstance(operator)) {
        found.add(kind.cast(operator));
      }
      for (PhysicalPlan inner : innerPlans(operator)) {
        found.addAll(all(inner, kind));
      }
    }
    return found;
  }

  /** The operators of a kind in all three plans of a job. */
  public static <T> List<T> all(MapReduceOper job, Class<T> kind) {
    List<T> found = all(job.mapPlan, kind);
    found.addAll(all(job.combinePlan, kind));
    found.addAll(all(job.reducePlan, kind));
    return found;
  }

  /** The operators that an operator's rows reach, and those in their inner plans. */
  public static List<PhysicalOperator> allAfter(PhysicalPlan plan, PhysicalOperator operator) {
    List<PhysicalOperator> found = new ArrayList<>();
    for (PhysicalOperator next : successors(plan, operator)) {
      found.add(next);
      innerPlans(next).forEach(inner -> found.addAll(all(inner, PhysicalOperator.class)));
      found.addAll(allAfter(plan, next));
    }
    return found;
  }

  private static List<PhysicalPlan> innerPlans(PhysicalOperator operator) {
    if (operator instanceof POForEach) {
      return ((POForEach) operator).getInputPlans();
    } else if (operator instanceof POFilter) {
      return List.of(((POFilter) operator).getPlan());
    } else if (operator instanceof POLocalRearrange) {
      return ((POLocalRearrange) operator).getPlans();
    } else if (operator instanceof POPreCombinerLocalRearrange) {
      return ((POPreCombinerLocalRearrange) operator).getPlans();
    } else if (operator instanceof POCollectedGroup) {
      return ((POCollectedGroup) operator).getPlans();
    } else if (operator instanceof POSort) {
      return ((POSort) operator).getSortPlans();
    } else if (operator instanceof POSplit) {
      return ((POSplit) operator).getPlans();
    } else if (operator instanceof PODemux) {
      return ((PODemux) operator).getPlans();
    } else if (operator instanceof POLimit && ((POLimit) operator).getLimitPlan() != null) {
      return List.of(((POLimit) operator).getLimitPlan());
    } else if (operator instanceof POFRJoin) {
      List<PhysicalPlan> keys = new ArrayList<>();
      ((POFRJoin) operator).getJoinPlans().forEach(keys::addAll);
      return keys;
    } else if (operator instanceof POPackage
        && ((POPackage) operator).getPkgr() instanceof JoinPackager) {
      return ((JoinPackager) ((POPackage) operator).getPkgr()).getInputPlans();
    }
    return List.of();
  }

  /**
   * The loader's class according to the load's spec. For a merge join's index, the load's own
   * instance is still the original loader, not the indexer that wraps it.
   */
  public static Class<?> loaderClass(POLoad load) {
    return functionClass(load.getLFile());
  }

  /** The class of a file's loader or storer. No instance of it is made. */
  static Class<?> functionClass(FileSpec file) {
    try {
      return PigContext.resolveClassName(file.getFuncSpec().getClassName());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The temporary file that a scalar is read from, if this call reads one. */
  public static Optional<String> scalarFile(POUserFunc call) {
    return call.getFunc() instanceof ReadScalars
        ? Optional.of(((ConstantExpression) call.getInputs().get(1)).getValue().toString())
        : Optional.empty();
  }
}
