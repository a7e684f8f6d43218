package org.kettlepig.worker;

import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.worker.backend.Backend;
import org.kettlepig.worker.check.Questions;
import org.kettlepig.worker.cluster.doctor.Doctor;
import org.kettlepig.worker.diagnosis.Diagnoses;
import org.kettlepig.worker.flow.Flows;
import org.kettlepig.worker.report.Report;
import org.kettlepig.worker.rows.Preview;
import org.kettlepig.worker.script.ScriptRun;

/** Hands a request to the code that serves it. */
final class Tasks {
  private Tasks() {}

  /** Returns why the request failed, or null if it succeeded. */
  static @Nullable Diagnosis perform(Work work) {
    try {
      dispatch(work);
      return null;
    } catch (Throwable thrown) { // Pig's lexer throws Errors.
      return Failure.within(thrown).orElseGet(() -> Diagnoses.of(thrown, work));
    }
  }

  private static void dispatch(Work work) throws Exception {
    switch (work.request().task()) {
      case RUN:
        ScriptRun.run(work);
        break;

      case REPORT:
        Report.write(work.request());
        break;
      case CHECK:
        Questions.check(work);
        break;
      case PARAMETERS:
        Questions.parameters(work);
        break;
      case EXPAND:
        Questions.expand(work);
        break;
      case PLAN:
        Flows.plan(work);
        break;
      case PREVIEW:
        Preview.show(work);
        break;
      case DOCTOR:
        Doctor.examine(work);
        break;

      case CLEAN_UP:
        work.journal().recover(Backend.of(work).configuration(), work.channel());
        break;

      default:
        throw new IllegalArgumentException(work.request().task().name());
    }
  }
}
