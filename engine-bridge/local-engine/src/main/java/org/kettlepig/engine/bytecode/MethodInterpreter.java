package org.kettlepig.engine.bytecode;

import static org.kettlepig.engine.bytecode.TrackedValue.originsOf;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** Follows the origins of references through one invocation, and notes what it does with them. */
final class MethodInterpreter extends BasicInterpreter {
  private final ClassIndex classes;
  private final Findings findings;
  private final Calls calls;
  private final FieldAccesses fields;
  private final MethodInvocation invocation;
  private final Period period;
  private int nextParameter;

  MethodInterpreter(
      ClassIndex classes, Findings findings, Calls calls, MethodInvocation invocation) {
    super(ASM9);
    this.classes = classes;
    this.findings = findings;
    this.calls = calls;
    this.fields = new FieldAccesses(classes, findings, calls, invocation);
    this.invocation = invocation;
    this.period = invocation.period;
  }

  private static boolean isReference(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }

  private Class<?> load(String name) {
    return ClassIndex.load(name, invocation.owner);
  }

  /** The origins that matter for a value of this type. */
  private int relevant(Type type, int origins) {
    if (!isReference(type)) {
      return 0;
    }
    boolean followed =
        TrackedValue.reachable(origins) == 0
            || type.getSort() == Type.ARRAY
            || classes.isTracked(load(type.getInternalName()));
    return followed ? origins : origins & TrackedValue.NEW;
  }

  private BasicValue value(Type type, int origins) {
    return isReference(type) ? new TrackedValue(type, relevant(type, origins)) : newValue(type);
  }

  @Override
  public BasicValue newValue(@Nullable Type type) {
    return type != null && isReference(type) ? new TrackedValue(type, 0) : super.newValue(type);
  }

  @Override
  public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return value(type, invocation.arguments[nextParameter++]);
  }

  @Override
  public BasicValue merge(BasicValue first, BasicValue second) {
    return first instanceof TrackedValue && second instanceof TrackedValue
        ? ((TrackedValue) first).merge((TrackedValue) second)
        : super.merge(first, second);
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode insn) throws AnalyzerException {
    if (insn.getOpcode() == GETSTATIC) {
      FieldInsnNode field = (FieldInsnNode) insn;
      return value(Type.getType(field.desc), fields.getStatic(field));
    } else if (insn.getOpcode() == NEW) {
      return value(
          Type.getObjectType(((TypeInsnNode) insn).desc),
          create(((TypeInsnNode) insn).desc, period));
    } else if (insn.getOpcode() == LDC && ((LdcInsnNode) insn).cst instanceof ConstantDynamic) {
      throw new UnsafeCodeException("uses a dynamic constant");
    } else if (insn.getOpcode() == LDC && ((LdcInsnNode) insn).cst instanceof Type) {
      nameClass((Type) ((LdcInsnNode) insn).cst);
    }
    return super.newOperation(insn);
  }

  /** Hadoop makes objects of the classes that it is given, such as a filter of paths. */
  private void nameClass(Type named) {
    if (findings.findsStaticState && named.getSort() == Type.OBJECT) {
      Class<?> type = load(named.getInternalName());
      if (!classes.isLibrary(type) && !type.isEnum() && !Modifier.isAbstract(type.getModifiers())) {
        calls.construct(type);
      }
    }
  }

  private int create(String name, Period when) {
    Class<?> type = load(name);
    if (classes.isLibrary(type)) {
      return 0;
    }
    calls.instantiate(type, when);
    return TrackedValue.NEW;
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode insn, BasicValue operand)
      throws AnalyzerException {
    int origins = originsOf(operand);
    if (insn.getOpcode() == GETFIELD) {
      FieldInsnNode field = (FieldInsnNode) insn;
      return value(Type.getType(field.desc), fields.get(field, origins));
    } else if (insn.getOpcode() == CHECKCAST) {
      String name = ((TypeInsnNode) insn).desc;
      if ((origins & TrackedValue.KEPT) != 0 && !classes.isLibrary(load(name))) {
        findings.keep(load(name), origins);
      }
      return value(Type.getObjectType(name), origins);
    } else if (insn.getOpcode() == PUTSTATIC) {
      fields.putStatic((FieldInsnNode) insn);
    } else if (insn.getOpcode() == ATHROW) {
      findings.release(origins, period, "throws");
    } else if (insn.getOpcode() == ARETURN) {
      findings.returns(invocation, origins);
    }
    return super.unaryOperation(insn, operand);
  }

  @Override
  public BasicValue binaryOperation(AbstractInsnNode insn, BasicValue first, BasicValue second)
      throws AnalyzerException {
    if (insn.getOpcode() == AALOAD) {
      return elementOf(first);
    } else if (insn.getOpcode() == PUTFIELD) {
      fields.put((FieldInsnNode) insn, originsOf(first), originsOf(second));
    }
    return super.binaryOperation(insn, first, second);
  }

  private BasicValue elementOf(BasicValue array) {
    Type type = array.getType();
    if (type.getSort() == Type.ARRAY) {
      return value(Type.getType(type.getDescriptor().substring(1)), originsOf(array));
    }
    return type.equals(NULL_TYPE) ? array : value(Type.getType(Object.class), originsOf(array));
  }

  @Override
  public BasicValue ternaryOperation(
      AbstractInsnNode insn, BasicValue array, BasicValue index, BasicValue element)
      throws AnalyzerException {
    findings.change(originsOf(array), period, "writes an element of");
    findings.release(originsOf(element), period, "puts into an array");
    return super.ternaryOperation(insn, array, index, element);
  }

  @Override
  public BasicValue naryOperation(AbstractInsnNode insn, List<? extends BasicValue> values)
      throws AnalyzerException {
    int[] args = new int[values.size()];
    for (int i = 0; i < args.length; i++) {
      args[i] = originsOf(values.get(i));
    }
    if (insn instanceof InvokeDynamicInsnNode) {
      link((InvokeDynamicInsnNode) insn, args);
    } else if (insn instanceof MethodInsnNode) {
      MethodInsnNode call = (MethodInsnNode) insn;
      boolean ofArray = call.owner.startsWith("[");
      Type result = Type.getReturnType(call.desc);
      if (ofArray
          || (call.owner.equals("java/lang/System") && call.name.equals("arraycopy"))
          || (call.owner.equals("java/util/Arrays") && call.name.startsWith("copyOf"))) {
        // A copy shares only the elements.
        args[0] = originsOf(elementOf(values.get(0)));
      }
      return value(
          result,
          ofArray
              ? args[0]
              : calls.call(call.getOpcode(), load(call.owner), call.name, call.desc, args, period));
    }
    return super.naryOperation(insn, values);
  }

  private void link(InvokeDynamicInsnNode site, int[] captured) {
    String factory = site.bsm.getOwner();
    if (factory.equals("java/lang/invoke/LambdaMetafactory")) {
      findings.instantiated.add(load(Type.getReturnType(site.desc).getInternalName()));
      Type[] types = Type.getArgumentTypes(site.desc);
      for (Period later : period.andLater()) {
        int[] origins = new int[captured.length];
        for (int i = 0; i < captured.length; i++) {
          int kept = later.equals(period) ? 0 : period.origin;
          origins[i] = relevant(types[i], (captured[i] & ~TrackedValue.NEW) | kept);
        }
        callLambda((Handle) site.bsmArgs[1], origins, later);
      }
    } else if (!factory.equals("java/lang/invoke/StringConcatFactory")
        && !factory.equals("java/lang/runtime/ObjectMethods")) {
      throw new UnsafeCodeException("makes a dynamic call");
    }
  }

  private void callLambda(Handle body, int[] captured, Period when) {
    int tag = body.getTag();
    int receivers = tag == H_INVOKESTATIC ? 0 : 1;
    int[] args = new int[Type.getArgumentCount(body.getDesc()) + receivers];
    Arrays.fill(args, TrackedValue.ARGUMENT);
    int opcode = tag == H_INVOKESTATIC ? INVOKESTATIC : INVOKEVIRTUAL;
    int first = 0;
    if (tag == H_NEWINVOKESPECIAL) {
      args[first++] = create(body.getOwner(), when);
      opcode = INVOKESPECIAL;
    }
    System.arraycopy(captured, 0, args, first, captured.length);
    int result =
        calls.call(opcode, load(body.getOwner()), body.getName(), body.getDesc(), args, when);
    findings.release(
        relevant(Type.getReturnType(body.getDesc()), result), when, "returns from a lambda");
  }
}
