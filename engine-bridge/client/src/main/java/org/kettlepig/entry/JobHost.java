package org.kettlepig.entry;

import java.util.function.Supplier;
import org.kettlepig.host.Host;

/** A host in which the script is one entry of a job. */
public interface JobHost extends Host {
  /**
   * Registers a script that runs on while the job continues. When the job's last entry is done, the
   * host calls the supplier, which waits for the script, and fails the job unless it succeeded.
   */
  void atJobEnd(Supplier<EntryResult> lateResult);
}
