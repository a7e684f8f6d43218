package org.kettlepig.engine.bytecode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.pig.EvalFunc;
import org.apache.pig.FileInputLoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.builtin.AVG;
import org.apache.pig.builtin.COUNT;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.util.UDFContext;
import org.joda.time.DateTimeZone;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.kettlepig.engine.bytecode.FunctionsWithStaticState.SharedDateFormat;
import org.kettlepig.engine.bytecode.FunctionsWithStaticState.StaticCounter;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

public class FunctionAnalysisTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static void assertAll(Concurrency expected, String reason, Class<?>... functions) {
    assertThat(functions)
        .isNotEmpty()
        .allSatisfy(
            function -> {
              Verdict verdict = FunctionAnalysis.of(function);
              assertThat(verdict.concurrency).as(verdict.reason).isEqualTo(expected);
              assertThat(verdict.reason).containsPattern(reason);
            });
  }

  @Test
  public void harmlessCodeMayBeDivided() {
    assertAll(Concurrency.SUBTASKS, "^$", StatelessFunctions.class.getDeclaredClasses());
    assertAll(Concurrency.SUBTASKS, "^$", COUNT.Initial.class, AVG.Intermediate.class);
  }

  @Test
  public void instanceStateKeepsTasksWhole() {
    assertAll(
        Concurrency.WHOLE_TASKS,
        "from row to row|end of a task|for each instance",
        FunctionsWithInstanceState.class.getDeclaredClasses());
  }

  @Test
  public void staticStateKeepsOneThread() {
    assertAll(
        Concurrency.ONE_THREAD,
        "static|unknown kind|an argument",
        FunctionsWithStaticState.class.getDeclaredClasses());
  }

  @Test
  public void aLookAtTheOutsideKeepsOneThread() {
    assertAll(
        Concurrency.ONE_THREAD,
        "calls [\\w.<>]+$|System.out|native code|time limit",
        FunctionsThatLookOutside.class.getDeclaredClasses());
  }

  private static boolean conflict(Class<?> first, Class<?> second) {
    return FunctionAnalysis.staticState(first).conflictsWith(FunctionAnalysis.staticState(second));
  }

  @Test
  public void staticStateConflictsWithItself() {
    assertThat(FunctionsWithStaticState.class.getDeclaredClasses())
        .allMatch(function -> conflict(function, function));
  }

  @Test
  public void otherStateConflictsWithNothing() {
    for (Class<?> outer : List.of(StatelessFunctions.class, FunctionsWithInstanceState.class)) {
      assertThat(outer.getDeclaredClasses()).noneMatch(function -> conflict(function, function));
    }
    assertThat(conflict(StaticCounter.class, SharedDateFormat.class)).isFalse();
  }

  /** Reads what another function changes. */
  static final class ReadsTotal extends EvalFunc<Object> {
    static long total;

    @Override
    public Object exec(Tuple row) {
      return total;
    }
  }

  /** Has no static field itself, and looks outside before it changes one. */
  static final class SetsTotal extends EvalFunc<Object> {
    @Override
    public Object exec(Tuple row) {
      ReadsTotal.total = System.nanoTime();
      return 0;
    }
  }

  /** Changes what every job sees. */
  static final class SetsTimeZone extends EvalFunc<Object> {
    @Override
    public Object exec(Tuple row) {
      DateTimeZone.setDefault(DateTimeZone.UTC);
      return 0;
    }
  }

  @Test
  public void aChangeConflictsWithTheCodeThatSeesIt() {
    assertThat(conflict(ReadsTotal.class, SetsTotal.class)).isTrue();
    assertThat(conflict(ReadsTotal.class, ReadsTotal.class)).isFalse();
    assertThat(FunctionAnalysis.staticState(SetsTimeZone.class)).isSameAs(StaticState.UNKNOWN);
  }

  @Test
  public void outsideEffectsAreNoStaticState() {
    assertThat(FunctionsThatLookOutside.class.getDeclaredClasses())
        .filteredOn(function -> conflict(function, function))
        .extracting(Class::getSimpleName)
        .containsOnly("TaskId", "Reflection", "ParallelStream", "NativeCode", "TimeLimit");
    assertThat(conflict(LineLoader.class, LineLoader.class)).isFalse();
  }

  /** A loader as users write them. */
  static final class LineLoader extends FileInputLoadFunc {
    private RecordReader<?, ?> reader;

    @Override
    public void setLocation(String location, Job job) throws IOException {
      UDFContext.getUDFContext().getUDFProperties(getClass()).setProperty("path", location);
      FileInputFormat.setInputPaths(job, location);
    }

    @Override
    public InputFormat<?, ?> getInputFormat() {
      return new TextInputFormat();
    }

    @Override
    @SuppressWarnings("rawtypes") // As in Pig's signature.
    public void prepareToRead(RecordReader records, PigSplit split) {
      reader = records;
    }

    @Override
    public Tuple getNext() throws IOException {
      try {
        return reader.nextKeyValue()
            ? TupleFactory.getInstance().newTuple(reader.getCurrentValue().toString())
            : null;
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }
  }

  @Test
  public void theReasonNamesTheMethodAndWhatItDoes() {
    assertThat(FunctionAnalysis.of(FunctionsWithStaticState.SharedDateFormat.class).reason)
        .endsWith(
            "SharedDateFormat.exec calls java.text.SimpleDateFormat.format"
                + " on an object that a static field holds");
  }

  @Test
  public void callsAreFollowedThroughTheFunctionsOwnLoaderUpToALimit() throws Exception {
    assertThat(chain(5, 5).concurrency).isEqualTo(Concurrency.SUBTASKS);
    assertThat(chain(5, 4).reason).endsWith("uses Link4, which cannot be loaded");
    assertThat(chain(300, 300).reason).endsWith("reaches too much code to check");
  }

  /** Judges the first of some long classes, each of which calls the next. */
  private Verdict chain(int length, int written) throws IOException, ClassNotFoundException {
    Path classes = folder.newFolder().toPath();
    for (int i = 0; i < written; i++) {
      ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      type.visit(Opcodes.V11, Opcodes.ACC_PUBLIC, "Link" + i, null, "java/lang/Object", null);
      for (String name : new String[] {"<clinit>", "run"}) {
        MethodVisitor method = type.visitMethod(Opcodes.ACC_STATIC, name, "()V", null, null);
        for (int n = 0; n < 500; n++) {
          method.visitInsn(Opcodes.NOP);
        }
        if (name.equals("<clinit>") && i + 1 < length) {
          method.visitMethodInsn(Opcodes.INVOKESTATIC, "Link" + (i + 1), "run", "()V", false);
        }
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);
      }
      Files.write(classes.resolve("Link" + i + ".class"), type.toByteArray());
    }
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()})) {
      return FunctionAnalysis.of(loader.loadClass("Link0"));
    }
  }
}
