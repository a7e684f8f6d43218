package org.kettlepig.engine.bytecode;

import static org.kettlepig.engine.bytecode.TrackedValue.ARGUMENT;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.pig.EvalFunc;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Finds the methods that a call, a new object or the first use of a class can run. */
final class Calls {
  /** The methods of a function that no task calls. */
  private static final Set<String> FRONT_END =
      Set.of(
          "outputSchema",
          "getSchemaName",
          "getCacheFiles",
          "getShipFiles",
          "addCredentials",
          "getLoadCaster",
          "getInitial",
          "getIntermed",
          "getFinal");

  /** Those of them that may be called while another job runs. */
  private static final Set<String> FOR_JOB = Set.of("addCredentials", "getLoadCaster");

  /** The methods of a function that are called before its first row. */
  private static final Set<String> SET_UP =
      Set.of("getArgToFuncMapping", "setUDFContextSignature", "setInputSchema");

  private static final Set<String> END_OF_TASK = Set.of("finish", "needEndOfAllInputProcessing");
  private static final Set<String> COUNTS = Set.of("increment", "incrCounter", "warn");

  private final ClassIndex classes;
  private final Findings findings;
  private final InitializerOrder initializers = new InitializerOrder();

  /** The user's methods that libraries call. */
  private final List<MethodInvocation> callbacks = new ArrayList<>();

  /** For each abstract type that is called, the first method that calls it. */
  private final Map<Class<?>, String> abstractTypes = new HashMap<>();

  Calls(ClassIndex classes, Findings findings) {
    this.classes = classes;
    this.findings = findings;
  }

  /** Notes a use of a class, which may run its static initializer. */
  void initialize(Class<?> type, Period period) {
    for (Class<?> base : ClassIndex.supertypes(type)) {
      if (classes.isLibrary(base)) {
        continue;
      }
      findings.initialized.add(base);
      initializers.add(type, base);
      initializers.add(period.initializing, base);
      MethodNode initializer = classes.method(base, "<clinit>", "()V");
      if (initializer != null && findings.isFirst(initializer)) {
        findings.reach(
            new MethodInvocation(base, initializer, Period.initializerOf(base), new int[0]));
      }
    }
  }

  /** Notes that a library may make an object of a user's class, with any of its constructors. */
  void construct(Class<?> type) {
    instantiate(type, Period.CONSTRUCTION);
    for (MethodNode method : classes.read(type).methods) {
      if (method.name.equals("<init>")) {
        int[] arguments = new int[Type.getArgumentCount(method.desc) + 1];
        findings.reach(new MethodInvocation(type, method, Period.CONSTRUCTION, arguments));
      }
    }
  }

  /** Notes a new object of a user's class. Libraries may call the methods that it overrides. */
  void instantiate(Class<?> type, Period period) {
    if (!findings.isFirst(type, period)) {
      return;
    }
    initialize(type, period);
    findings.instantiated.add(type);
    findings.keep(type, period.origin);
    Set<String> overridable = classes.libraryMethodNames(type);
    for (Class<?> base : ClassIndex.supertypes(type)) {
      if (classes.isLibrary(base)) {
        continue;
      }
      for (MethodNode method : classes.read(base).methods) {
        int neverCalled = Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_ABSTRACT;
        if (overridable.contains(method.name) && (method.access & neverCalled) == 0) {
          for (Period later : callbackPeriods(type, method, period)) {
            int[] arguments = new int[Type.getArgumentCount(method.desc) + 1];
            Arrays.fill(arguments, ARGUMENT);
            arguments[0] = later.equals(period) ? 0 : period.origin;
            callbacks.add(new MethodInvocation(base, method, later, arguments));
            findings.reach(callbacks.get(callbacks.size() - 1));
          }
        }
      }
    }
  }

  private Period[] callbackPeriods(Class<?> type, MethodNode method, Period created) {
    if (!EvalFunc.class.isAssignableFrom(type)) {
      return created.andLater();
    } else if (FRONT_END.contains(method.name)) {
      boolean calledForJob = findings.findsStaticState && FOR_JOB.contains(method.name);
      return calledForJob ? new Period[] {created} : new Period[0];
    } else if (END_OF_TASK.contains(method.name) && method.instructions.size() > 1) {
      findings.dependOnTask("has a method " + method.name + ", for the end of a task");
    }
    return new Period[] {SET_UP.contains(method.name) ? created : Period.ROWS};
  }

  /** Notes a call, and returns the origins of its result. */
  int call(int opcode, Class<?> owner, String name, String descriptor, int[] args, Period period) {
    boolean hasReceiver = opcode != Opcodes.INVOKESTATIC;
    if (!hasReceiver) {
      initialize(owner, period);
    }
    int result = callInherited(owner, name, descriptor, args, period);
    if (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE) {
      if (!classes.isLibrary(owner) && Modifier.isAbstract(owner.getModifiers())) {
        abstractTypes.putIfAbsent(owner, findings.place);
      }
      for (Class<?> type : findings.instantiated) {
        if (!owner.isAssignableFrom(type)) {
          continue;
        }
        if (type.isInterface() && owner != Object.class) {
          for (int i = 1; i < args.length; i++) {
            findings.release(args[i], period, "passes to a lambda");
          }
        }
        if (!classes.isLibrary(type)) {
          result |= callInherited(type, name, descriptor, args, period);
        }
      }
    }
    return result;
  }

  /** Calls the method that a class has or inherits, or every default method that it may be. */
  private int callInherited(
      Class<?> type, String name, String descriptor, int[] args, Period period) {
    int result = 0;
    boolean declared = false;
    for (Class<?> base : ClassIndex.supertypes(type)) {
      MethodNode method = classes.isLibrary(base) ? null : classes.method(base, name, descriptor);
      if (method != null) {
        declared = true;
        if ((method.access & Opcodes.ACC_ABSTRACT) == 0) {
          result |= findings.reach(new MethodInvocation(base, method, period, args));
        }
        if (!base.isInterface()) {
          return result;
        }
      }
    }
    Class<?> library = classes.libraryBase(type);
    return declared && library == Object.class
        ? result
        : result | callLibrary(library, name, descriptor, args, period);
  }

  private int callLibrary(
      Class<?> owner, String name, String descriptor, int[] args, Period period) {
    String method = Type.getInternalName(owner) + "." + name + descriptor;
    String shown = owner.getName() + "." + name;
    if (findings.isFirst(method) && !KnownLibraries.isSelfContained(method)) {
      findings.needOneThread("calls " + shown);
      if (!OutsideEffects.includes(method)) {
        throw new UnsafeCodeException("calls " + shown);
      }
    }
    if (period.equals(Period.CONSTRUCTION) && COUNTS.contains(name)) {
      findings.dependOnTask("counts something for each instance");
    } else if (EvalFunc.class.isAssignableFrom(owner) && name.startsWith("set")) {
      findings.change(TrackedValue.INSTANCE, period, "calls " + shown + " on");
    } else if (name.equals("getInputSchema")) {
      // The tasks that run on one thread share it.
      return TrackedValue.STATIC;
    }
    int first = args.length - Type.getArgumentCount(descriptor);
    int all = 0;
    for (int i = first; i < args.length; i++) {
      all |= args[i];
    }
    if (first == 0 && all != 0 && KnownLibraries.changesRowData(method)) {
      findings.change(args[0], period, "calls " + shown + " on");
    }
    if ((TrackedValue.reachable(all) & TrackedValue.KEPT) != 0
        && !KnownLibraries.onlyReadsArguments(method)) {
      findings.release(all, period, "passes to " + shown);
    }
    return first == 0 ? 0 : useReceiver(method, name, args[0], period, "calls " + shown + " on");
  }

  private int useReceiver(String method, String name, int receiver, Period period, String action) {
    int reachable = TrackedValue.reachable(receiver);
    if (reachable == 0) {
      return 0;
    } else if (KnownLibraries.changesRowData(method)) {
      findings.change(reachable, period, action);
    } else if (method.startsWith("java/util/Iterator.") && name.matches("next|hasNext")) {
      findings.release(receiver & TrackedValue.KEPT, period, action);
    } else if (!KnownLibraries.onlyReadsReceiver(method)) {
      findings.release(reachable, period, action);
    }
    return name.equals("iterator") ? TrackedValue.iteratorOver(receiver) : reachable;
  }

  /** Checks what can be checked only when there is nothing more to find. */
  void checkComplete() {
    for (MethodInvocation callback : callbacks) {
      findings.place = callback.toString();
      findings.release(findings.reach(callback), callback.period, "returns");
    }
    for (Map.Entry<Class<?>, String> called : abstractTypes.entrySet()) {
      if (findings.instantiated.stream().noneMatch(called.getKey()::isAssignableFrom)) {
        findings.place = called.getValue();
        throw new UnsafeCodeException("calls an unknown kind of " + called.getKey().getName());
      }
    }
    findings.place = "it";
    initializers.checkForCycle();
  }
}
