package org.kettlepig.worker.journal;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** Something outside the run's folder that must not outlive the run. */
public interface Leftover extends Serializable {
  /**
   * Removes or ends it. May be called in another JVM, more than once, and for something that was
   * recorded but never came to exist.
   */
  void clear(Configuration configuration) throws IOException;
}
