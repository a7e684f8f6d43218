package org.kettlepig.worker.check;

import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kettlepig.request.Locations;

/** The code that a script registers, as far as a check can load it without running any of it. */
final class Libraries {
  private final List<File> jars = new ArrayList<>();
  private final Set<String> namespaces = new HashSet<>();
  private boolean incomplete;

  /** To read a file in another language is to run it, so only its namespace is noted. */
  void add(List<URI> files, @Nullable String language, @Nullable String namespace) {
    if (language != null && namespace != null) {
      namespaces.add(namespace);
      return;
    }
    incomplete |= language != null || files.isEmpty();
    for (URI file : files) {
      if (!Locations.isLocal(file)) {
        incomplete = true;
      } else if (file.getPath().endsWith(".jar")) {
        jars.add(Locations.fileOf(file));
      }
    }
  }

  /** A run may have functions of any name that the check has not. */
  void expectMore() {
    incomplete = true;
  }

  List<File> jars() {
    return jars;
  }

  boolean mayHold(String function) {
    int dot = function.indexOf('.');
    return incomplete || (dot > 0 && namespaces.contains(function.substring(0, dot)));
  }
}
