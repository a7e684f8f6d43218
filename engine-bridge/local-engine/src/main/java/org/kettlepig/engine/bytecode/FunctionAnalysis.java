package org.kettlepig.engine.bytecode;

import java.util.HashSet;
import java.util.Set;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.builtin.MonitoredUDF;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * Reads all the code that a task can reach from an {@code EvalFunc}. The function may run on
 * several threads if that code changes nothing that a static field holds, and calls only library
 * methods that are known to be harmless. Its tasks may also be divided if, once constructed, it
 * changes nothing that its instance holds.
 *
 * <p>To find the static state of a function, loader or storer, it reads on past such changes.
 */
public final class FunctionAnalysis {
  /** The limit on the work, in instructions read. A method may be read several times. */
  private static final int MAX_INSTRUCTIONS = 200_000;

  private static final ClassValue<Verdict> VERDICTS =
      new ClassValue<>() {
        @Override
        protected Verdict computeValue(Class<?> function) {
          return new FunctionAnalysis(false).judge(function);
        }
      };

  private static final ClassValue<StaticState> STATIC_STATES =
      new ClassValue<>() {
        @Override
        protected StaticState computeValue(Class<?> type) {
          return new FunctionAnalysis(true).findStaticState(type);
        }
      };

  private final ClassIndex classes;
  private final Findings findings;
  private final Calls calls;
  private int instructions;

  private FunctionAnalysis(boolean findsStaticState) {
    classes =
        new ClassIndex(
            type ->
                KnownLibraries.contains(type)
                    || (findsStaticState && OutsideEffects.isPlainFormat(type)));
    findings = new Findings(findsStaticState);
    calls = new Calls(classes, findings);
  }

  public static Verdict of(Class<?> function) {
    return VERDICTS.get(function);
  }

  /** Takes any class that Pig makes objects of, such as a function, a loader or a storer. */
  public static StaticState staticState(Class<?> type) {
    return STATIC_STATES.get(type);
  }

  private StaticState findStaticState(Class<?> type) {
    try {
      readAll(type);
    } catch (AnalyzerException | RuntimeException e) {
      return StaticState.UNKNOWN;
    }
    Set<Class<?>> owners = new HashSet<>(findings.initialized);
    owners.removeIf(owner -> !classes.hasStaticState(owner));
    if (findings.changesArguments) {
      // The plans of two jobs may hold the same constant.
      owners.add(ConstantExpression.class);
    }
    return new StaticState(owners, findings.changesStaticState);
  }

  private Verdict judge(Class<?> function) {
    try {
      readAll(function);
    } catch (AnalyzerException | RuntimeException e) {
      Throwable cause = e instanceof AnalyzerException && e.getCause() != null ? e.getCause() : e;
      String action =
          cause instanceof UnsafeCodeException ? cause.getMessage() : "cannot be checked: " + cause;
      return new Verdict(Concurrency.ONE_THREAD, findings.place + " " + action);
    }
    String state = findings.instanceState;
    return state == null ? Verdict.SAFE : new Verdict(Concurrency.WHOLE_TASKS, state);
  }

  private void readAll(Class<?> function) throws AnalyzerException {
    if (classes.isLibrary(function)) {
      throw new UnsafeCodeException("runs a script or other code that cannot be checked");
    } else if (function.isAnnotationPresent(MonitoredUDF.class)) {
      throw new UnsafeCodeException("has a time limit");
    }
    calls.construct(function);
    int version;
    do {
      version = findings.version();
      for (int i = 0; i < findings.invocations.size(); i++) {
        read(findings.invocations.get(i));
      }
    } while (version != findings.version());
    calls.checkComplete();
  }

  private void read(MethodInvocation invocation) throws AnalyzerException {
    findings.place = invocation.toString();
    MethodNode method = invocation.method;
    instructions += method.instructions.size();
    if ((method.access & Opcodes.ACC_NATIVE) != 0) {
      throw new UnsafeCodeException("is native code");
    } else if (instructions > MAX_INSTRUCTIONS) {
      throw new UnsafeCodeException("reaches too much code to check");
    }
    new Analyzer<>(new MethodInterpreter(classes, findings, calls, invocation))
        .analyze(Type.getInternalName(invocation.owner), method);
  }
}
