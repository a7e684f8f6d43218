package org.kettlepig.engine.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.EvalFunc;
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
import org.apache.pig.builtin.LOG;
import org.apache.pig.impl.builtin.GFCross;
import org.apache.pig.impl.builtin.IdentityColumn;
import org.apache.pig.impl.builtin.IsFirstReduceOfKey;
import org.apache.pig.impl.builtin.ReadScalars;
import org.apache.pig.impl.io.InterStorage;
import org.apache.pig.scripting.jython.JythonFunction;
import org.kettlepig.engine.bytecode.Concurrency;
import org.kettlepig.engine.bytecode.FunctionAnalysis;
import org.kettlepig.engine.bytecode.Verdict;
import org.kettlepig.engine.pigcompat.PrivateFields;

/**
 * Knows which functions, loaders and storers may run in several threads at once, each thread with
 * its own instance. Pig's own are known by name, and other functions are judged by their bytecode.
 */
public final class ThreadSafety {
  /** Classes that the user declares thread-safe, separated by commas, or {@code *} for all. */
  public static final String PROPERTY = "pig.fast.threadsafe";

  /** It loads on all threads. It stores on one, since its writers share a pool of memory. */
  public static final String ORC_STORAGE = "org.apache.pig.builtin.OrcStorage";

  private static final Log LOG = LogFactory.getLog(ThreadSafety.class);

  /** Built-in classes that call any Java code or another library, or that keep rows in statics. */
  private static final Pattern CALLS_OTHER_CODE =
      Pattern.compile(".*(Invoke|Hive|Orc|Avro|Trevni|Bloom|Wrapper).*|mock\\..*");

  private static final String BUILT_IN = "org.apache.pig.builtin.";
  private static final Set<String> DEPEND_ON_TASK =
      Set.of(BUILT_IN + "RANDOM", BUILT_IN + "UniqueID");

  private static final Set<Class<?>> SAFE_INTERNAL =
      Set.of(
          GFCross.class,
          ReadScalars.class,
          InterStorage.class,
          IdentityFunction.class,
          IdentityColumn.class,
          IsFirstReduceOfKey.class);

  /** Other classes for common formats, which have no static state. */
  private static final Pattern SAFE_FORMATS =
      Pattern.compile(
          "org\\.apache\\.pig\\.(builtin\\.AvroStorage|piggybank\\.storage\\."
              + "(CSVExcelStorage|CSVLoader|FixedWidthLoader|MyRegExLoader|XMLLoader|MultiStorage"
              + "|apachelog\\.(Common|Combined)LogLoader))");

  private final Collection<String> declaredSafe;

  public ThreadSafety(Configuration conf) {
    declaredSafe = conf.getTrimmedStringCollection(PROPERTY);
  }

  /** Takes the name of a built-in as it appears in a script, without the package. */
  public static boolean callsOtherCode(String builtIn) {
    return CALLS_OTHER_CODE.matcher(builtIn).matches();
  }

  /** Whether it is Pig's own, and gives results that depend on its arguments alone. */
  public static boolean isPlainBuiltIn(Class<?> type) {
    if (type.getSimpleName().startsWith("Parquet")) {
      return isBundledParquet(type);
    }
    if (!type.getName().startsWith(BUILT_IN)) {
      return SAFE_INTERNAL.contains(type);
    }
    String name = type.getName().substring(BUILT_IN.length());
    return !callsOtherCode(name) && !DEPEND_ON_TASK.contains(type.getName());
  }

  /** The same names may stand for the classes of parquet-pig, which have static state. */
  public static boolean isBundledParquet(Class<?> type) {
    Class<?> base = type;
    while (base != null
        && base.getName().matches("org\\.apache\\.(pig\\.builtin|parquet\\.pig)\\..*")) {
      base = base.getSuperclass();
    }
    return base != null && base.getPackageName().equals("org.kettlepig.parquet");
  }

  /** Whether the operators call no code that could notice the order of their calls. */
  public static boolean callsOnlyBuiltIns(List<PhysicalOperator> operators) {
    return classesCalled(operators).stream().allMatch(ThreadSafety::isPlainBuiltIn);
  }

  /** The functions, loaders, casters and storers that the operators call. */
  public static List<Class<?>> classesCalled(List<PhysicalOperator> operators) {
    List<Class<?>> classes = new ArrayList<>();
    for (PhysicalOperator operator : operators) {
      Object called = null;
      if (operator instanceof POUserFunc) {
        called = ((POUserFunc) operator).getFunc();
      } else if (operator instanceof POLoad) {
        classes.add(PhysicalPlans.loaderClass((POLoad) operator));
      } else if (operator instanceof POStore) {
        classes.add(PhysicalPlans.functionClass(((POStore) operator).getSFile()));
      } else if (operator instanceof POCast) {
        called = PrivateFields.caster((POCast) operator);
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

  /** How much of a phase with these operators may run at once. It logs the reason for a limit. */
  public Concurrency concurrencyOf(List<PhysicalOperator> operators) {
    return concurrencyOf(operators, LOG::info);
  }

  private Concurrency concurrencyOf(List<PhysicalOperator> operators, Consumer<String> log) {
    List<PhysicalOperator> callers = new ArrayList<>(operators);
    callers.removeIf(
        operator ->
            operator instanceof POLoad
                && PhysicalPlans.loaderClass((POLoad) operator).getName().equals(ORC_STORAGE));
    List<Class<?>> classes = classesCalled(callers);
    classes.removeIf(this::isKnownToBeSafe);
    // A loader or storer settles the matter without an analysis.
    classes.sort(Comparator.comparing(EvalFunc.class::isAssignableFrom));
    Concurrency least = Concurrency.SUBTASKS;
    for (Class<?> type : new LinkedHashSet<>(classes)) {
      Verdict verdict = judge(type, operators);
      if (verdict.concurrency == Concurrency.ONE_THREAD) {
        log.accept(type.getName() + " runs on one thread, because " + verdict.reason);
        return verdict.concurrency;
      } else if (verdict.concurrency == Concurrency.WHOLE_TASKS) {
        log.accept(type.getName() + " runs on one thread for each task, because " + verdict.reason);
        least = verdict.concurrency;
      }
    }
    return least;
  }

  /** Whether the operators call code that keeps a task on one thread. */
  public boolean limitsThreads(List<PhysicalOperator> operators) {
    return concurrencyOf(operators, reason -> {}) != Concurrency.SUBTASKS;
  }

  private static Verdict judge(Class<?> type, List<PhysicalOperator> operators) {
    if (!EvalFunc.class.isAssignableFrom(type)) {
      return new Verdict(Concurrency.ONE_THREAD, "it is not known to be thread-safe");
    }
    try {
      return type == JythonFunction.class ? judgeJython(operators) : FunctionAnalysis.of(type);
    } catch (LinkageError e) {
      return new Verdict(Concurrency.ONE_THREAD, "it cannot be checked: " + e);
    }
  }

  static Verdict judgeJython(List<PhysicalOperator> operators) {
    Set<String> files = new HashSet<>();
    for (PhysicalOperator operator : operators) {
      if (operator instanceof POUserFunc
          && ((POUserFunc) operator).getFunc() instanceof JythonFunction) {
        files.add(((POUserFunc) operator).getFuncSpec().getCtorArgs()[0]);
      }
    }
    return files.size() == 1
        ? JythonFileCheck.of(files.iterator().next())
        : new Verdict(Concurrency.ONE_THREAD, "several files share its interpreter's names");
  }

  /** Whether it is known by name to have no static state that a result could depend on. */
  static boolean keepsNoStaticState(Class<?> type) {
    return isSafeByName(type) || DEPEND_ON_TASK.contains(type.getName());
  }

  private static boolean isSafeByName(Class<?> type) {
    return isPlainBuiltIn(type) || SAFE_FORMATS.matcher(type.getName()).matches();
  }

  private boolean isKnownToBeSafe(Class<?> type) {
    if (isSafeByName(type)) {
      return true;
    }
    // An algebraic function's steps are usually classes inside it.
    return !PhysicalOperator.class.isAssignableFrom(type)
        && (declaredSafe.contains("*")
            || declaredSafe.contains(type.getName())
            || declaredSafe.contains(type.getName().replaceFirst("\\$.*", "")));
  }
}
