package org.kettlepig.engine.bytecode;

import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigGenericMapReduce;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Judges one method's reads and writes of fields. A read gives the origins of the value. */
final class FieldAccesses {
  private final ClassIndex classes;
  private final Findings findings;
  private final Calls calls;
  private final MethodInvocation invocation;

  FieldAccesses(ClassIndex classes, Findings findings, Calls calls, MethodInvocation invocation) {
    this.classes = classes;
    this.findings = findings;
    this.calls = calls;
    this.invocation = invocation;
  }

  private Class<?> declaring(FieldInsnNode field) {
    return classes.declaring(ClassIndex.load(field.owner, invocation.owner), field.name);
  }

  private String name(FieldInsnNode field) {
    return declaring(field).getName() + "." + field.name;
  }

  int getStatic(FieldInsnNode field) {
    Class<?> owner = declaring(field);
    calls.initialize(owner, invocation.period);
    if (owner == System.class) {
      if (field.name.equals("in")) {
        throw new UnsafeCodeException("uses " + name(field));
      } else if (field.name.equals("out")) {
        findings.needOneThread("uses " + name(field));
      }
      return 0;
    } else if (findings.findsStaticState && PigGenericMapReduce.class.isAssignableFrom(owner)) {
      // The other fields hold the context of whichever task has started last.
      if (!field.name.equals("sJobConfInternal")) {
        throw new UnsafeCodeException("uses " + name(field));
      }
      return 0;
    } else if (!classes.isLibrary(owner) && isReassigned(owner, field)) {
      findings.changeStaticState("reads the static field " + name(field) + ", which changes");
    }
    boolean untracked = owner == invocation.period.initializing || isCheckedFunction(field);
    return untracked ? 0 : TrackedValue.STATIC;
  }

  /** If so, code that is not analyzed may have put an object of any class there. */
  private boolean isReassigned(Class<?> owner, FieldInsnNode field) {
    if (isFinal(field) || !findings.isFirst(owner, field.name)) {
      return false;
    }
    for (MethodNode method : classes.read(owner).methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction.getOpcode() == Opcodes.PUTSTATIC
            && ((FieldInsnNode) instruction).name.equals(field.name)
            && !method.name.equals("<clinit>")) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isFinal(FieldInsnNode field) {
    Class<?> owner = declaring(field);
    FieldNode node = classes.isLibrary(owner) ? null : classes.field(owner, field.name);
    return classes.isLibrary(owner) || (node != null && (node.access & Opcodes.ACC_FINAL) != 0);
  }

  /** The code behind a final function or comparator was checked where the object was made. */
  private boolean isCheckedFunction(FieldInsnNode field) {
    return (field.desc.startsWith("Ljava/util/function/")
            || field.desc.equals("Ljava/util/Comparator;"))
        && isFinal(field);
  }

  void putStatic(FieldInsnNode field) {
    Class<?> owner = declaring(field);
    if (classes.isLibrary(owner)) {
      throw new UnsafeCodeException("writes the static field " + name(field));
    } else if (owner != invocation.period.initializing) {
      findings.changeStaticState("writes the static field " + name(field));
      calls.initialize(owner, invocation.period);
    }
  }

  int get(FieldInsnNode field, int receiver) {
    int stored = findings.stored(name(field));
    return isCheckedFunction(field) ? stored : stored | holder(field, receiver);
  }

  void put(FieldInsnNode field, int receiver, int value) {
    String action = "writes the field " + field.name + " of";
    findings.change(holder(field, receiver), invocation.period, action);
    if (classes.isLibrary(declaring(field))) {
      findings.release(value, invocation.period, "writes to " + name(field));
    }
    findings.store(name(field), value);
  }

  /** The origins of the object that has the field. */
  private int holder(FieldInsnNode field, int receiver) {
    if ((receiver & TrackedValue.NEW) != 0) {
      return 0;
    }
    Class<?> owner = ClassIndex.load(field.owner, invocation.owner);
    if (Enum.class.isAssignableFrom(owner)) {
      // Enum.valueOf and EnumSet give out constants whose class the code may never have named.
      calls.initialize(owner, invocation.period);
    }
    return TrackedValue.reachable(receiver) | findings.kept(owner, invocation.period);
  }
}
