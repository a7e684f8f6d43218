package org.kettlepig.benchmarks.local;

import java.io.IOException;
import org.apache.pig.ExecType;
import org.apache.pig.PigServer;
import org.apache.pig.backend.executionengine.ExecJob;

/** Runs scripts one after another in one JVM, with a new PigServer for each. */
final class EmbeddedPig {
  private EmbeddedPig() {}

  public static void main(String[] scripts) throws IOException {
    for (String script : scripts) {
      PigServer server = new PigServer(ExecType.LOCAL);
      server.setBatchOn();
      server.registerScript(script);
      for (ExecJob job : server.executeBatch()) {
        if (job.getStatus() != ExecJob.JOB_STATUS.COMPLETED) {
          throw new IOException(script + " failed");
        }
      }
      server.shutdown();
    }
    System.exit(0);
  }
}
