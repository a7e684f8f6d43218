package org.kettlepig.worker.step.transfers.hive;

import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;

/** This package's diagnoses. Each has a cause and a fix in the message bundle. */
final class HiveFailures {
  static final Messages MESSAGES = Messages.of(HiveFailures.class);

  private HiveFailures() {}

  static Failure of(String key, Object... arguments) {
    return new Failure(diagnosis(key, arguments));
  }

  static Diagnosis diagnosis(String key, Object... arguments) {
    return Diagnosis.of(MESSAGES, key, arguments);
  }
}
