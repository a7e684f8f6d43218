package org.kettlepig.engine.pigcompat;

import java.lang.reflect.Method;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.io.orc.RecordReaderImpl;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Hive converts ORC's vectors only a whole row at a time. Its method for one value is hidden. */
public final class OrcValues {
  private static final Method NEXT_VALUE =
      MethodUtils.getMatchingMethod(
          RecordReaderImpl.class,
          "nextValue",
          ColumnVector.class,
          int.class,
          TypeDescription.class,
          Object.class);

  static {
    NEXT_VALUE.setAccessible(true);
  }

  private OrcValues() {}

  /** The value that OrcStorage would get from Hive. */
  public static @Nullable Object writable(ColumnVector vector, int row, TypeDescription type) {
    try {
      return NEXT_VALUE.invoke(null, vector, row, type, null);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e.getCause() == null ? e : e.getCause());
    }
  }
}
