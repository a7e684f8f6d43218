import static java.util.Map.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

/**
 * Run by the build, with a folder and jars. Unpacks the jars there, and redirects a few of their
 * calls to static methods in {@code org.kettlepig.patches}. Other classes are copied unchanged.
 */
public final class PatchPig {
  private static final String PATCHES = "org/kettlepig/patches/";
  private static final String FUTURES = "com/google/common/util/concurrent/";
  private static final String PYTHON = "org/python/util/PythonInterpreter";
  private static final String FOR_NAME = "java/lang/Class.forName";

  /** A method, and the one that is called in its place, with any receiver as its first argument. */
  private static final Map<String, String> REDIRECTS =
      Map.ofEntries(
          entry(FOR_NAME, "RegisteredClasses.forName"),
          entry("org/apache/avro/Schema$Field.<init>", "AvroCalls.newField"),
          entry("org/apache/avro/Schema$Field.defaultValue", "AvroCalls.defaultValue"),
          entry("org/apache/avro/Schema$Parser.<init>", "AvroCalls.newParser"),
          entry("org/apache/avro/Schema.parse", "AvroCalls.parse"),
          entry("org/apache/hadoop/fs/FileUtil.chmod", "StreamPrograms.makeExecutable"),
          entry("org/apache/pig/builtin/PigStorage.setCompression", "OutputCodecs.chooseByName"),
          entry(
              "org/apache/hadoop/mapreduce/lib/output/FileOutputFormat.setOutputCompressorClass",
              "OutputCodecs.choose"),
          entry("org/apache/hadoop/util/RunJar.main", "JobJar.run"),
          entry("java/lang/System.setSecurityManager", "JobJar.ignore"),
          entry("org/apache/hadoop/util/ShutdownHookManager.addShutdownHook", "ShutdownHooks.add"),
          entry("org/python/core/Py.java2py", "JythonRows.toPython"),
          entry("org/python/core/PyFunction.__call__", "JythonRows.call"),
          entry(PYTHON + ".<init>", "JythonCalls.newInterpreter"),
          entry(PYTHON + ".exec", "JythonCalls.exec"),
          entry(PYTHON + ".execfile", "JythonCalls.execfile"));

  /** Guava 28 removed it. Pig's executor for monitored functions uses it as a plain future. */
  private static final String MAKE_CHECKED = FUTURES + "Futures.makeChecked";

  /** Its value passes through TaskReports. */
  private static final String REPORTED_TASK =
      "org/apache/pig/tools/pigstats/PigStatusReporter.context";

  /** Those that look up a user's class by its name. DBStorage must stay the caller, for JDBC. */
  private static final Pattern LOOKS_UP_CLASSES =
      Pattern.compile(
          "org/apache/pig/(builtin/(Pig|Avro)Storage|data/(BinInterSedes|DataReaderWriter))");

  /** The Parquet module has classes of these names. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "META-INF/MANIFEST.MF",
          "org/apache/pig/builtin/ParquetLoader.class",
          "org/apache/pig/builtin/ParquetStorer.class");

  private static final Set<String> FOUND = new HashSet<>();

  private PatchPig() {}

  public static void main(String[] arguments) throws IOException {
    for (int i = 1; i < arguments.length; i++) {
      try (ZipFile jar = new ZipFile(arguments[i])) {
        for (ZipEntry entry : Collections.list(jar.entries())) {
          Path file = Path.of(arguments[0], entry.getName());
          if (LEFT_OUT.contains(entry.getName())) {
            Files.deleteIfExists(file);
          } else if (!entry.isDirectory()) {
            byte[] bytes = jar.getInputStream(entry).readAllBytes();
            Files.createDirectories(file.getParent());
            Files.write(file, entry.getName().endsWith(".class") ? patch(bytes) : bytes);
          }
        }
      }
    }
    if (!FOUND.containsAll(REDIRECTS.keySet())
        || !FOUND.containsAll(Set.of(MAKE_CHECKED, REPORTED_TASK))) {
      throw new IllegalStateException("A patch is no longer needed. Pig calls only " + FOUND);
    }
  }

  private static byte[] patch(byte[] original) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    SimpleRemapper types =
        new SimpleRemapper(Opcodes.ASM9, FUTURES + "CheckedFuture", FUTURES + "ListenableFuture");
    ClassReader reader = new ClassReader(original);
    Redirector redirector = new Redirector(reader.getClassName(), new ClassRemapper(writer, types));
    reader.accept(redirector, 0);
    return redirector.changed ? writer.toByteArray() : original;
  }

  private static final class Redirector extends ClassVisitor {
    private final boolean looksUpClasses;
    private boolean changed;

    Redirector(String className, ClassVisitor next) {
      super(Opcodes.ASM9, next);
      looksUpClasses = LOOKS_UP_CLASSES.matcher(className).matches();
    }

    @Override
    public MethodVisitor visitMethod(
        int access, String method, String type, String signature, String[] exceptions) {
      return new MethodVisitor(
          api, super.visitMethod(access, method, type, signature, exceptions)) {
        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
          if (!REPORTED_TASK.equals(owner + "." + name)) {
            mv.visitFieldInsn(opcode, owner, name, descriptor);
            return;
          }
          String reports = PATCHES + "TaskReports";
          String filter = "(" + descriptor + ")" + descriptor;
          if (opcode == Opcodes.PUTFIELD) {
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, reports, "written", filter, false);
            mv.visitFieldInsn(opcode, owner, name, descriptor);
          } else {
            mv.visitFieldInsn(opcode, owner, name, descriptor);
            mv.visitMethodInsn(Opcodes.INVOKESTATIC, reports, "read", filter, false);
          }
          changed = true;
          FOUND.add(REPORTED_TASK);
        }

        @Override
        public void visitMethodInsn(
            int opcode, String owner, String name, String descriptor, boolean isInterface) {
          String called = owner + "." + name;
          if (called.equals(MAKE_CHECKED)) {
            // Drops the second argument, and leaves the future as the result.
            mv.visitInsn(Opcodes.POP);
          } else if (called.equals(FOR_NAME) ? looksUpClasses : REDIRECTS.containsKey(called)) {
            redirect(mv, opcode, owner, name, descriptor);
          } else {
            mv.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            return;
          }
          changed = true;
          FOUND.add(called);
        }
      };
    }
  }

  private static void redirect(
      MethodVisitor code, int opcode, String owner, String name, String descriptor) {
    String[] target = REDIRECTS.get(owner + "." + name).split("\\.");
    String self = Type.getObjectType(owner).getDescriptor();
    boolean constructs = name.equals("<init>");
    String type = descriptor;
    if (constructs) {
      type = descriptor.replace(")V", ")" + self);
    } else if (opcode != Opcodes.INVOKESTATIC) {
      type = "(" + self + descriptor.substring(1);
    }
    code.visitMethodInsn(Opcodes.INVOKESTATIC, PATCHES + target[0], target[1], type, false);
    if (constructs) {
      // Removes the two references that NEW and DUP have left below the result.
      code.visitInsn(Opcodes.DUP_X2);
      code.visitInsn(Opcodes.POP);
      code.visitInsn(Opcodes.POP2);
    }
  }
}
