package org.kettlepig.launch;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** For sockets and locks, which hold no data that a failed close could lose. */
final class Quietly {
  private Quietly() {}

  static void close(@Nullable Closeable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (IOException alreadyBroken) {
      // It is of no further use to anyone.
    }
  }
}
