package org.kettlepig.worker.pigcompat.usercode;

import java.io.File;
import java.io.IOException;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.ObjectSerializer;
import org.kettlepig.launch.RunFolder;
import org.python.core.Py;
import org.python.core.PyString;
import org.python.core.PySystemState;
import org.python.modules.zipimport.zipimporter;

/** Sets Jython up before Pig starts it. */
final class JythonSetup {
  private JythonSetup() {}

  static void prepare(File file, PigContext context) throws IOException {
    System.setProperty("python.cachedir", RunFolder.ofThisWorker().path().toString());
    // Without arguments for sys.argv, Pig warns that this is "not expected".
    context
        .getProperties()
        .putIfAbsent(PigContext.PIG_CMD_ARGS_REMAINDERS, ObjectSerializer.serialize(new String[0]));
    PySystemState python = Py.getSystemState();
    JythonShortcuts.install();
    listLibraryAhead(python);
    // This edition of Jython needs no cache and sets this property, which makes Pig warn that it
    // may fail.
    System.clearProperty("python.cachedir.skip");
    // Otherwise a compiled copy of each imported module is left beside it.
    python.dont_write_bytecode = true;
    if (file.isFile()) {
      // Pig looks for imports in the working directory alone. It ships those that are found.
      PyString folder = Py.fileSystemEncode(file.getAbsoluteFile().getParent());
      if (!python.path.contains(folder)) {
        python.path.append(folder);
      }
    }
  }

  /**
   * The first import, which even a join of texts causes, lists the 25,000 entries of Jython's jar.
   * Another core can do that while the script is planned.
   */
  private static void listLibraryAhead(PySystemState python) {
    String jar = Py.getJarFileName();
    Thread thread =
        new Thread(
            () -> {
              python.getImportLock().lock();
              try {
                // Jython keeps the list for later importers.
                new zipimporter(jar);
              } finally {
                python.getImportLock().unlock();
              }
            },
            "Jython library");
    thread.setDaemon(true);
    thread.start();
  }
}
