package org.kettlepig.worker.pigcompat.usercode;

import org.apache.commons.lang3.reflect.FieldUtils;
import org.python.core.PyGenerator;
import org.python.core.PyList;
import org.python.core.PyObject;
import org.python.core.PyString;
import org.python.core.PyStringMap;
import org.python.core.finalization.FinalizeTrigger;
import org.python.google.common.cache.ForwardingLoadingCache.SimpleForwardingLoadingCache;
import org.python.google.common.cache.LoadingCache;
import org.python.modules.sre.SRE_STATE;

/** Removes three costs that Jython 2.7.4 has for each row. No function can see a difference. */
final class JythonShortcuts {
  private JythonShortcuts() {}

  static void install() {
    if (FinalizeTrigger.factory != null) {
      return;
    }
    FinalizeTrigger.factory = JythonShortcuts::triggerFor;
    try {
      PyStringMap attributes = (PyStringMap) PyList.TYPE.fastGetDict();
      FieldUtils.writeField(PyList.TYPE, "dict", new RarelyChanged(attributes), true);
      Object holder = Class.forName(SRE_STATE.class.getName() + "$CACHE").getEnumConstants()[0];
      Object cache = FieldUtils.readField(holder, "cache", true);
      FieldUtils.writeField(holder, "cache", new LongTextsOnly(cache), true);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Each generator gets a finalizer, for its {@code finally} blocks, and so survives a collection.
   * A generator expression has no such block.
   */
  private static FinalizeTrigger triggerFor(PyObject object) {
    return object instanceof PyGenerator && ((PyGenerator) object).getName().equals("<genexpr>")
        ? new IdleTrigger(object)
        : new UsualTrigger(object);
  }

  private static final class UsualTrigger extends FinalizeTrigger {
    UsualTrigger(PyObject object) {
      super(object);
    }
  }

  private static final class IdleTrigger extends FinalizeTrigger {
    IdleTrigger(PyObject object) {
      super(object);
    }

    /** The JVM does not register an object whose finalizer is empty. */
    @Override
    @SuppressWarnings({"Finalize", "checkstyle:NoFinalizer"})
    protected void finalize() {}
  }

  /**
   * A regular expression keeps the characters of each text in a cache of weak references that all
   * threads share. For a short text, that costs more than the match.
   */
  private static final class LongTextsOnly extends SimpleForwardingLoadingCache<PyString, int[]> {
    private static final int MIN_LENGTH = 1 << 9;

    @SuppressWarnings("unchecked") // It is the field's type.
    LongTextsOnly(Object cache) {
      super((LoadingCache<PyString, int[]>) cache);
    }

    @Override
    public int[] getUnchecked(PyString text) {
      String characters = text.getString();
      if (characters.length() >= MIN_LENGTH) {
        return super.getUnchecked(text);
      } else if (!text.isBasicPlane()) {
        return text.toCodePoints();
      }
      // Jython's own method uses an iterator of boxed numbers for a unicode text.
      int[] codePoints = new int[characters.length()];
      for (int i = 0; i < codePoints.length; i++) {
        codePoints[i] = characters.charAt(i);
      }
      return codePoints;
    }
  }

  /** Each new list sets an attribute of its type again, under a lock that all threads share. */
  @SuppressWarnings("unchecked") // Jython's own class has a raw type.
  private static final class RarelyChanged extends PyStringMap {
    private static final long serialVersionUID = 1;

    RarelyChanged(PyStringMap entries) {
      super(entries.getMap());
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Jython's equals would call Python code.
    public void __setitem__(String key, PyObject value) {
      if (__finditem__(key) != value) {
        super.__setitem__(key, value);
      }
    }
  }
}
