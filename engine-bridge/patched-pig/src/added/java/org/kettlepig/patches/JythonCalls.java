package org.kettlepig.patches;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.python.core.CompileMode;
import org.python.core.CompilerFlags;
import org.python.core.Options;
import org.python.core.Py;
import org.python.core.PyCode;
import org.python.core.PyObject;
import org.python.util.PythonInterpreter;

/**
 * Pig compiles a Jython file again for each instance of each function, and the JIT then starts
 * again too. Here it is compiled once, and still run each time. The module {@code site}, which is
 * half of Jython's start, is imported only for a file that could notice it.
 */
public final class JythonCalls {
  /** Any import but those of three plain modules, and the names that {@code site} defines. */
  private static final Pattern MAY_NEED_SITE =
      Pattern.compile(
          "\\bimport\\b(?! +(re|math|string)(, *(re|math|string))* *\r?\n)|__import__|__builtins__"
              + "|\\b(sys|exec|execfile|eval|exit|quit|help|copyright|credits|license)\\b");

  private static final Map<List<Object>, Compiled> COMPILED = new ConcurrentHashMap<>();

  /** With the encoding that the compiler has left in the interpreter's flags. */
  private static final class Compiled {
    final PyCode code;
    final String encoding;
    final boolean isUtf8;

    Compiled(PyCode code, CompilerFlags flags) {
      this.code = code;
      encoding = flags.encoding;
      isUtf8 = flags.source_is_utf8;
    }
  }

  private JythonCalls() {}

  public static PythonInterpreter newInterpreter() {
    Py.getSystemState();
    boolean wanted = Options.importSite;
    Options.importSite = wanted && isSiteCustomized();
    try {
      return new PythonInterpreter();
    } finally {
      Options.importSite = wanted;
      Options.no_site = !wanted;
    }
  }

  /** Whether {@code site} may run code of the user's, which could set the default encoding. */
  private static boolean isSiteCustomized() {
    ClassLoader classes = Thread.currentThread().getContextClassLoader();
    for (String name : Arrays.asList("sitecustomize.py", "usercustomize.py")) {
      for (PyObject folder : Py.getSystemState().path.asIterable()) {
        if (new File(folder.toString(), name).exists()) {
          return true;
        }
      }
      if (classes != null && classes.getResource(name) != null) {
        return true;
      }
    }
    return System.getenv().keySet().stream()
            .anyMatch(name -> name.matches("[JP]YTHON(_?HOME|PATH|USERBASE)"))
        || new File(System.getProperty("user.home"), ".local/lib/jython2.7").exists();
  }

  public static void exec(PythonInterpreter python, String source) {
    run(python, source, flags -> Py.compile_flags(source, "<string>", CompileMode.exec, flags));
  }

  public static void execfile(PythonInterpreter python, InputStream in, String name)
      throws IOException {
    byte[] bytes = IOUtils.toByteArray(in);
    String source = new String(bytes, StandardCharsets.ISO_8859_1);
    if (MAY_NEED_SITE.matcher(source).find()) {
      Py.importSiteIfSelected();
    }
    run(
        python,
        Arrays.asList(name, source),
        flags -> Py.compile_flags(new ByteArrayInputStream(bytes), name, CompileMode.exec, flags));
  }

  private static void run(
      PythonInterpreter python, Object source, Function<CompilerFlags, PyCode> compiler) {
    CompilerFlags flags = flagsOf(python);
    int features = flags.toBits() & ~CompilerFlags.PyCF_SOURCE_IS_UTF8;
    List<Object> key = Arrays.asList(source, flags.toBits(), flags.encoding);
    Compiled compiled = COMPILED.get(key);
    if (compiled == null) {
      compiled = new Compiled(compiler.apply(flags), flags);
      // An import from __future__ changes the flags, for later files too.
      if (features == (flags.toBits() & ~CompilerFlags.PyCF_SOURCE_IS_UTF8)) {
        COMPILED.put(key, compiled);
      }
    }
    flags.encoding = compiled.encoding;
    flags.source_is_utf8 = compiled.isUtf8;
    python.exec(compiled.code);
  }

  private static CompilerFlags flagsOf(PythonInterpreter python) {
    try {
      Field flags = PythonInterpreter.class.getDeclaredField("cflags");
      flags.setAccessible(true);
      return (CompilerFlags) flags.get(python);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
