package org.kettlepig.engine.format;

import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.LoadFunc;

/** A format whose columns the engine reads in batches, with the settings of a task's loader. */
public interface ColumnarFormat {
  /**
   * Takes a loader that knows its location. Empty if its rows have tuples, bags or maps, since a
   * batch of those could be of any size.
   */
  Optional<BatchReader> readerFor(LoadFunc loader, Configuration conf);

  /** The Parquet module's, which depends on the engine. */
  static ColumnarFormat parquet(Class<?> loader) {
    try {
      return Class.forName("org.kettlepig.parquet.ParquetFormat", true, loader.getClassLoader())
          .asSubclass(ColumnarFormat.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
