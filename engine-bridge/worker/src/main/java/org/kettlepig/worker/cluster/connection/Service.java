package org.kettlepig.worker.cluster.connection;

import org.kettlepig.text.Messages;

/** The daemons that a client talks to. */
enum Service {
  NAME_NODE,
  RESOURCE_MANAGER,
  HISTORY_SERVER;

  private static final Messages MESSAGES = Messages.of(Service.class);

  String label() {
    return MESSAGES.get("service." + name());
  }

  /** Tells where the right port is written down. */
  String portAdvice() {
    return MESSAGES.get("port." + name());
  }
}
