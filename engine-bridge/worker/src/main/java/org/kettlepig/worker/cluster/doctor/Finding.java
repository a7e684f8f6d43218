package org.kettlepig.worker.cluster.doctor;

import org.jspecify.annotations.Nullable;
import org.kettlepig.events.ConnectionCheck;
import org.kettlepig.events.ConnectionCheck.Verdict;

/** A {@link ConnectionCheck} that has no subject yet. */
final class Finding {
  private final Verdict verdict;
  private final String detail;
  private final @Nullable String remedy;

  Finding(Verdict verdict, String detail, @Nullable String remedy) {
    this.verdict = verdict;
    this.detail = detail;
    this.remedy = remedy;
  }

  static Finding ok(String detail) {
    return new Finding(Verdict.OK, detail, null);
  }

  static Finding warning(String detail, @Nullable String remedy) {
    return new Finding(Verdict.WARNING, detail, remedy);
  }

  ConnectionCheck about(String subject) {
    return ConnectionCheck.of(subject, verdict, detail, remedy);
  }
}
