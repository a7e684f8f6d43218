package org.kettlepig.engine.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.LoadCaster;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POCast;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserComparisonFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POMergeCogroup;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POMergeJoin;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSort;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStream;
import org.apache.pig.impl.builtin.GFCross;
import org.apache.pig.impl.builtin.IdentityColumn;
import org.apache.pig.impl.builtin.IsFirstReduceOfKey;
import org.apache.pig.impl.builtin.ReadScalars;
import org.apache.pig.impl.io.InterStorage;

/**
 * Knows which functions, loaders and storers may run in several threads at once, each thread with
 * its own instance. Anything else may hold static state.
 */
public final class ThreadSafety {
  /** Classes, separated by commas, that the user vouches for; or {@code *} for all. */
  public static final String PROPERTY = "pig.fast.threadsafe";

  /** Built-in classes that call other code, keep static state, or depend on their task. */
  private static final Pattern UNSAFE_BUILT_IN =
      Pattern.compile(
          "RANDOM|UniqueID|Invoke.*|GenericInvoker|Hive.*|FunctionWrapper.*|.*Bloom.*|mock\\..*"
              + "|(Avro|Orc|Trevni|Parquet).*");

  private static final String BUILT_IN = "org.apache.pig.builtin.";
  private static final Set<Class<?>> SAFE_INTERNAL =
      Set.of(
          GFCross.class,
          ReadScalars.class,
          InterStorage.class,
          Identity.class,
          IdentityColumn.class,
          IsFirstReduceOfKey.class);

  /** Piggybank's classes for common formats, which have no static state. */
  private static final Pattern SAFE_IN_PIGGYBANK =
      Pattern.compile(
          "org\\.apache\\.pig\\.piggybank\\.storage\\."
              + "(CSVExcelStorage|CSVLoader|FixedWidthLoader|MyRegExLoader|XMLLoader)");

  private final Collection<String> vouchedFor;

  public ThreadSafety(Configuration conf) {
    vouchedFor = conf.getTrimmedStringCollection(PROPERTY);
  }

  /** Whether it is Pig's own, and gives results that depend on its arguments alone. */
  public static boolean isPlainBuiltIn(Class<?> type) {
    String name = type.getName();
    return SAFE_INTERNAL.contains(type)
        || (name.startsWith(BUILT_IN)
            && !UNSAFE_BUILT_IN.matcher(name.substring(BUILT_IN.length())).matches());
  }

  /** The functions, loaders, casters and storers that the operators call. */
  public static List<Class<?>> classesCalled(List<PhysicalOperator> operators) {
    List<Class<?>> classes = new ArrayList<>();
    for (PhysicalOperator operator : operators) {
      Object called = null;
      if (operator instanceof POUserFunc) {
        called = ((POUserFunc) operator).getFunc();
      } else if (operator instanceof POLoad) {
        called = ((POLoad) operator).getLoadFunc();
      } else if (operator instanceof POStore) {
        called = ((POStore) operator).getStoreFunc();
      } else if (operator instanceof POCast) {
        called = Plans.hidden(operator, "caster", LoadCaster.class);
      } else if (operator instanceof POUserComparisonFunc
          || operator instanceof POStream
          || operator instanceof POMergeJoin
          || operator instanceof POMergeCogroup
          || (operator instanceof POSort && ((POSort) operator).isUDFComparatorUsed)) {
        called = operator;
      }
      if (called != null) {
        classes.add(called.getClass());
      }
    }
    return classes;
  }

  public boolean allows(List<PhysicalOperator> operators) {
    return classesCalled(operators).stream().allMatch(this::allows);
  }

  private boolean allows(Class<?> type) {
    if (isPlainBuiltIn(type) || SAFE_IN_PIGGYBANK.matcher(type.getName()).matches()) {
      return true;
    }
    // An algebraic function's steps are usually classes inside it.
    return !PhysicalOperator.class.isAssignableFrom(type)
        && (vouchedFor.contains("*")
            || vouchedFor.contains(type.getName())
            || vouchedFor.contains(type.getName().replaceFirst("\\$.*", "")));
  }
}
