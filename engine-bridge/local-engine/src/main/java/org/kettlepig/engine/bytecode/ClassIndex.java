package org.kettlepig.engine.bytecode;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.pig.EvalFunc;
import org.apache.pig.FilterFunc;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Loads and reads the classes of one analysis. It initializes none, so none of their code runs. */
final class ClassIndex {
  private static final int MAX_BYTES = 2 << 20;
  private static final Set<Class<?>> STATELESS_BASES =
      Set.of(Object.class, EvalFunc.class, FilterFunc.class);

  private final Map<Class<?>, ClassNode> nodes = new HashMap<>();
  private final Map<Class<?>, Boolean> libraries = new HashMap<>();
  private final Map<Class<?>, Boolean> tracked = new HashMap<>();
  private final Predicate<Class<?>> isLibrary;
  private int bytesLeft = MAX_BYTES;

  /** Takes the test for the classes that are not to be read. */
  ClassIndex(Predicate<Class<?>> isLibrary) {
    this.isLibrary = isLibrary;
  }

  /** The class that a name means in the code of another class. */
  static Class<?> load(String internalName, Class<?> from) {
    String name = internalName.replace('/', '.');
    try {
      return Class.forName(name, false, from.getClassLoader());
    } catch (ClassNotFoundException | LinkageError e) {
      throw new UnsafeCodeException("uses " + name + ", which cannot be loaded");
    }
  }

  /** The class, then its superclasses, then their interfaces. */
  static Set<Class<?>> supertypes(Class<?> type) {
    List<Class<?>> all = new ArrayList<>();
    for (Class<?> base = type; base != null; base = base.getSuperclass()) {
      all.add(base);
    }
    for (int i = 0; i < all.size(); i++) {
      all.addAll(List.of(all.get(i).getInterfaces()));
    }
    return new LinkedHashSet<>(all);
  }

  boolean isLibrary(Class<?> type) {
    return type.isArray() || libraries.computeIfAbsent(type, isLibrary::test);
  }

  /** The nearest library class among the class and its superclasses. */
  Class<?> libraryBase(Class<?> type) {
    Class<?> base = type;
    while (base != null && !isLibrary(base)) {
      base = base.getSuperclass();
    }
    return base == null ? Object.class : base;
  }

  /**
   * Whether references of this type must be followed. An object that is all the user's code need
   * not be, because every access to its fields is seen.
   */
  boolean isTracked(Class<?> type) {
    return tracked.computeIfAbsent(
        type,
        unused ->
            !Enum.class.isAssignableFrom(type)
                && (isLibrary(type)
                    ? !KnownLibraries.isShareable(Type.getInternalName(type))
                    : type.isInterface() || !STATELESS_BASES.contains(libraryBase(type))));
  }

  /** Whether a user's class has a static field that can change, or whose object can. */
  boolean hasStaticState(Class<?> type) {
    for (FieldNode field : read(type).fields) {
      Type held = Type.getType(field.desc);
      boolean constant =
          (field.access & Opcodes.ACC_FINAL) != 0
              && (held.getSort() < Type.ARRAY
                  || KnownLibraries.isShareable(held.getInternalName()));
      if ((field.access & Opcodes.ACC_STATIC) != 0 && !constant) {
        return true;
      }
    }
    return false;
  }

  /** The names of the methods through which a library can call an object of this class. */
  Set<String> libraryMethodNames(Class<?> type) {
    Set<String> names = new HashSet<>();
    for (Class<?> base : supertypes(type)) {
      if (isLibrary(base)) {
        for (Method method : base.getDeclaredMethods()) {
          names.add(method.getName());
        }
      }
    }
    return names;
  }

  @Nullable MethodNode method(Class<?> type, String name, String descriptor) {
    for (MethodNode method : read(type).methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return method;
      }
    }
    return null;
  }

  @Nullable FieldNode field(Class<?> type, String name) {
    for (FieldNode field : read(type).fields) {
      if (field.name.equals(name)) {
        return field;
      }
    }
    return null;
  }

  /** The user's class that declares a field, or else the library class that has it. */
  Class<?> declaring(Class<?> type, String field) {
    for (Class<?> base : supertypes(type)) {
      if (!isLibrary(base) && field(base, field) != null) {
        return base;
      }
    }
    return libraryBase(type);
  }

  ClassNode read(Class<?> type) {
    return nodes.computeIfAbsent(type, this::parse);
  }

  private ClassNode parse(Class<?> type) {
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      if (in == null) {
        throw new IOException("No class file");
      }
      byte[] bytes = in.readNBytes(bytesLeft);
      bytesLeft -= bytes.length;
      if (bytesLeft == 0) {
        throw new UnsafeCodeException("reaches too much code to check");
      }
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return node;
    } catch (IOException | IllegalArgumentException e) {
      throw new UnsafeCodeException("uses " + type.getName() + ", which cannot be read: " + e);
    }
  }
}
