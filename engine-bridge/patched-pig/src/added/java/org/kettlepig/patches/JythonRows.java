package org.kettlepig.patches;

import org.python.core.Py;
import org.python.core.PyFloat;
import org.python.core.PyFunction;
import org.python.core.PyInteger;
import org.python.core.PyLong;
import org.python.core.PyObject;
import org.python.core.PyUnicode;
import org.python.core.ThreadState;

/**
 * Converts a row's values and calls a Jython function, without Jython's look-up of a converter for
 * each value and of the thread's state for each call.
 */
public final class JythonRows {
  /** Outside a call, Jython looks a thread's state up in a map that all threads share. */
  private static final ThreadLocal<ThreadState> STATE = ThreadLocal.withInitial(Py::getThreadState);

  private JythonRows() {}

  public static PyObject toPython(Object value) {
    if (value instanceof String) {
      return new PyUnicode((String) value);
    } else if (value instanceof Integer) {
      return new PyInteger((Integer) value);
    } else if (value instanceof Long) {
      return new PyLong((Long) value);
    }
    return value instanceof Double ? new PyFloat((Double) value) : Py.java2py(value);
  }

  public static PyObject call(PyFunction function) {
    return function.__call__(STATE.get());
  }

  public static PyObject call(PyFunction function, PyObject argument) {
    return function.__call__(STATE.get(), argument);
  }

  public static PyObject call(PyFunction function, PyObject[] arguments) {
    return function.__call__(STATE.get(), arguments);
  }
}
