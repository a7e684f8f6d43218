package org.kettlepig.worker.pigcompat;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Streams;
import com.google.common.graph.SuccessorsFunction;
import com.google.common.graph.Traverser;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.relational.LOCogroup;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LOSplitOutput;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LOStream;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;

/** Tells what the script wrote from what Pig adds to a plan. */
public final class LogicalPlans {
  /** What Pig calls a relation that is written in place, in parentheses. */
  private static final Pattern NAMELESS = Pattern.compile(".*-\\d+");

  private LogicalPlans() {}

  /** Empty for a relation to which the script gives no name. */
  public static String aliasOf(LogicalRelationalOperator operator) {
    String alias = Objects.toString(operator.getAlias(), "");
    return NAMELESS.matcher(alias).matches() ? "" : alias;
  }

  /** The word of Pig Latin that makes such an operator. */
  public static String keywordOf(LogicalRelationalOperator operator) {
    if (operator instanceof LOCogroup) {
      return ((LOCogroup) operator).getInner().length > 1 ? "COGROUP" : "GROUP";
    }
    if (operator instanceof LOFilter && ((LOFilter) operator).isSample()) {
      return "SAMPLE";
    }
    String name =
        operator.getClass().getSimpleName().substring("LO".length()).toUpperCase(Locale.ROOT);
    return Map.of("SORT", "ORDER", "SPLITOUTPUT", "SPLIT", "NATIVE", "MAPREDUCE")
        .getOrDefault(name, name);
  }

  /** A split itself, or a branch that Pig has made because a relation has several readers. */
  public static boolean isImplicitSplit(LogicalRelationalOperator operator) {
    if (!(operator instanceof LOSplitOutput)) {
      return operator instanceof LOSplit;
    }
    LogicalRelationalOperator source = inputOf(inputOf(operator));
    return operator.getAlias() == null || operator.getAlias().equals(source.getAlias());
  }

  /** The first relation that the operator reads. */
  public static LogicalRelationalOperator inputOf(Operator operator) {
    return (LogicalRelationalOperator) operator.getPlan().getPredecessors(operator).get(0);
  }

  /** DUMP's STORE is not marked as temporary, but it comes from no node of the syntax tree. */
  public static List<LOStore> stores(LogicalPlan plan) {
    return all(plan, LOStore.class)
        .filter(store -> !store.isTmpStore() && store.getLocation().node() != null)
        .collect(toList());
  }

  public static List<LOLoad> loads(LogicalPlan plan) {
    return all(plan, LOLoad.class).filter(load -> !load.isTmpLoad()).collect(toList());
  }

  public static List<LOStream> streams(LogicalPlan plan) {
    return all(plan, LOStream.class).collect(toList());
  }

  /** Whether it reads what is there before the batch, not what the batch itself stores. */
  public static boolean readsExisting(LOLoad load) {
    List<Operator> before = load.getPlan().getPredecessors(load);
    return before == null || before.isEmpty();
  }

  /** The LOADs that wait for this batch to store the location. */
  public static List<LOLoad> loadsAwaiting(String location, LogicalPlan plan) {
    return loads(plan).stream()
        .filter(load -> !readsExisting(load) && load.getFileSpec().getFileName().equals(location))
        .collect(toList());
  }

  /** The locations of the LOADs whose records reach the STORE. */
  public static Set<String> inputsOf(LOStore store) {
    SuccessorsFunction<Operator> inputs =
        operator ->
            operator instanceof LOLoad
                ? List.of()
                : Objects.requireNonNullElse(store.getPlan().getPredecessors(operator), List.of());
    return locationsOf(Traverser.forGraph(inputs).breadthFirst(store));
  }

  /** The locations of the LOADs that any STORE needs, if only for a scalar. */
  public static Set<String> neededLocations(LogicalPlan plan) {
    SuccessorsFunction<Operator> inputs =
        operator ->
            Stream.of(plan.getPredecessors(operator), plan.getSoftLinkPredecessors(operator))
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .collect(toList());
    List<Operator> stores = all(plan, LOStore.class).collect(toList());
    return locationsOf(Traverser.forGraph(inputs).breadthFirst(stores));
  }

  private static Set<String> locationsOf(Iterable<Operator> operators) {
    return Streams.stream(operators)
        .filter(LOLoad.class::isInstance)
        .map(load -> ((LOLoad) load).getFileSpec().getFileName())
        .collect(toSet());
  }

  private static <T extends Operator> Stream<T> all(LogicalPlan plan, Class<T> kind) {
    return Streams.stream(plan.getOperators()).filter(kind::isInstance).map(kind::cast);
  }
}
