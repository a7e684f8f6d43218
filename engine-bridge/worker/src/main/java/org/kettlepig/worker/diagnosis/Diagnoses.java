package org.kettlepig.worker.diagnosis;

import com.google.common.base.Throwables;
import java.util.Objects;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.worker.Work;

/** Explains what Pig threw. */
public final class Diagnoses {
  private Diagnoses() {}

  public static Diagnosis of(Throwable thrown, Work work) {
    Throwable root = Throwables.getRootCause(thrown);
    return Diagnosis.of(Objects.toString(root.getMessage(), root.toString())).withTraceOf(thrown);
  }
}
