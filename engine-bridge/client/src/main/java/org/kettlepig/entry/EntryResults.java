package org.kettlepig.entry;

import java.net.URI;
import java.util.List;
import org.kettlepig.run.RunResult;

/** Decides what a job learns from a run. */
final class EntryResults {
  private EntryResults() {}

  static EntryResult of(RunResult run) {
    URI logFile = run.logFile();
    return EntryResult.builder()
        .succeeded(run.outcome().succeeded())
        .logFiles(logFile == null ? List.of() : List.of(logFile))
        .build();
  }
}
