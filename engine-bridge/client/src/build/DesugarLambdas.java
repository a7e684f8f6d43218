import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Run by the build on a folder of classes. Makes each lambda an ordinary class, which a JVM loads
 * several times as fast as it links a lambda. Serialisable lambdas stay as they are.
 */
public final class DesugarLambdas {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Method NO_ARGUMENTS = Method.getMethod("void <init>()");

  private final ClassNode lambda = new ClassNode();
  private final InvokeDynamicInsnNode site;
  private final Type type;
  private final Type[] captured;

  private DesugarLambdas(InvokeDynamicInsnNode site, String name, ClassNode nestHost) {
    this.site = site;
    type = Type.getObjectType(name);
    captured = Type.getArgumentTypes(site.desc);
    String[] interfaces = {Type.getReturnType(site.desc).getInternalName()};
    int access = ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC;
    lambda.visit(nestHost.version, access, name, null, OBJECT.getInternalName(), interfaces);
    // A member of the nest may call the private method that holds the lambda's body.
    lambda.visitNestHost(nestHost.name);
    nestHost.visitNestMember(name);
    addConstructor();
    addFactory();
    addInterfaceMethod();
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Map<String, ClassNode> classes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassNode node = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(node, 0);
        classes.put(node.name, node);
      }
    }
    Map<String, ClassNode> changed = new HashMap<>();
    for (ClassNode owner : classes.values()) {
      ClassNode nestHost = owner.nestHostClass == null ? owner : classes.get(owner.nestHostClass);
      if (nestHost != owner && (nestHost == null || !hasMember(nestHost, owner))) {
        // Left by an earlier build. The compiler removes only the files that it wrote.
        Files.delete(folder.resolve(owner.name + ".class"));
        continue;
      }
      for (ClassNode lambda : desugar(owner, nestHost)) {
        Stream.of(lambda, owner, nestHost).forEach(node -> changed.put(node.name, node));
      }
    }
    for (ClassNode node : changed.values()) {
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      node.accept(writer);
      Files.write(folder.resolve(node.name + ".class"), writer.toByteArray());
    }
  }

  private static boolean hasMember(ClassNode nestHost, ClassNode member) {
    return nestHost.nestMembers != null && nestHost.nestMembers.contains(member.name);
  }

  /** Replaces each lambda's instruction with a call of a factory, and returns the new classes. */
  private static List<ClassNode> desugar(ClassNode owner, ClassNode nestHost) {
    List<ClassNode> lambdas = new ArrayList<>();
    for (MethodNode method : owner.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof InvokeDynamicInsnNode site
            && site.bsm.getName().equals("metafactory")) {
          String name = owner.name + "$$Lambda" + lambdas.size();
          lambdas.add(new DesugarLambdas(site, name, nestHost).lambda);
          method.instructions.set(site, new MethodInsnNode(INVOKESTATIC, name, "of$", site.desc));
        }
      }
    }
    return lambdas;
  }

  private void addConstructor() {
    GeneratorAdapter code = method(0, constructor());
    code.loadThis();
    code.invokeConstructor(OBJECT, NO_ARGUMENTS);
    for (int i = 0; i < captured.length; i++) {
      lambda.visitField(ACC_FINAL, "arg" + i, captured[i].getDescriptor(), null, null);
      code.loadThis();
      code.loadArg(i);
      code.putField(type, "arg" + i, captured[i]);
    }
    code.returnValue();
  }

  /** A lambda that captures nothing has one instance, as it would have without this. */
  private void addFactory() {
    GeneratorAdapter factory = method(ACC_STATIC, new Method("of$", site.desc));
    if (captured.length == 0) {
      lambda.visitField(ACC_STATIC | ACC_FINAL, "INSTANCE", type.getDescriptor(), null, null);
      GeneratorAdapter initializer = method(ACC_STATIC, Method.getMethod("void <clinit>()"));
      construct(initializer);
      initializer.putStatic(type, "INSTANCE", type);
      initializer.returnValue();
      factory.getStatic(type, "INSTANCE", type);
    } else {
      construct(factory);
    }
    factory.returnValue();
  }

  private void construct(GeneratorAdapter code) {
    code.newInstance(type);
    code.dup();
    code.loadArgs();
    code.invokeConstructor(type, constructor());
  }

  private void addInterfaceMethod() {
    Type erased = (Type) site.bsmArgs[0];
    Handle target = (Handle) site.bsmArgs[1];
    Type[] declared = ((Type) site.bsmArgs[2]).getArgumentTypes();
    Type owner = Type.getObjectType(target.getOwner());
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(target.getDesc())));
    Type result = Type.getReturnType(target.getDesc());
    GeneratorAdapter code = method(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()));
    int call;
    if (target.getTag() == H_NEWINVOKESPECIAL) {
      code.newInstance(owner);
      code.dup();
      result = owner;
      call = INVOKESPECIAL;
    } else if (target.getTag() == H_INVOKESTATIC) {
      call = INVOKESTATIC;
    } else {
      parameters.add(0, owner);
      call = target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    }
    for (int i = 0; i < captured.length; i++) {
      code.loadThis();
      code.getField(type, "arg" + i, captured[i]);
    }
    for (int i = 0; i < declared.length; i++) {
      code.loadArg(i);
      convert(code, erased.getArgumentTypes()[i], declared[i]);
      convert(code, declared[i], parameters.get(captured.length + i));
    }
    code.visitMethodInsn(
        call, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
      convert(code, result, erased.getReturnType());
    }
    code.returnValue();
  }

  /** Casts, boxes, unboxes or widens the value on the stack. */
  private static void convert(GeneratorAdapter code, Type from, Type to) {
    boolean fromPrimitive = from.getSort() < Type.ARRAY;
    boolean toPrimitive = to.getSort() < Type.ARRAY;
    if (fromPrimitive && toPrimitive) {
      code.cast(from, to);
    } else if (fromPrimitive) {
      code.valueOf(from);
    } else if (toPrimitive && from.equals(Type.getType(Character.class))) {
      code.unbox(Type.CHAR_TYPE);
      code.cast(Type.CHAR_TYPE, to);
    } else if (toPrimitive) {
      code.unbox(to);
    } else if (!from.equals(to)) {
      code.checkCast(to);
    }
  }

  private Method constructor() {
    return new Method("<init>", Type.VOID_TYPE, captured);
  }

  private GeneratorAdapter method(int access, Method method) {
    return new GeneratorAdapter(access, method, null, null, lambda);
  }
}
