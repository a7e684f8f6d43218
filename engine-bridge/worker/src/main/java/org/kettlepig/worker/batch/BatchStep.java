package org.kettlepig.worker.batch;

import java.io.IOException;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.PigStats;

/**
 * Work around each batch that Pig runs: the STOREs that have gathered before a command or the
 * script's end, or one DUMP.
 */
public interface BatchStep {
  /** The later steps, and at last Pig itself. */
  interface Rest {
    /** Returns whether or not the jobs succeeded; throws if they could not be started. */
    PigStats launch() throws IOException;
  }

  /** Gets the optimised plan, and calls the rest at most once. */
  PigStats around(LogicalPlan plan, Rest rest) throws IOException;
}
