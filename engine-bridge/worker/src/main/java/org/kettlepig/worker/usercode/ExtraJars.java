package org.kettlepig.worker.usercode;

import java.io.File;
import java.net.URI;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.request.Request;
import org.kettlepig.settings.Setting;
import org.kettlepig.worker.expansion.Script;
import org.kettlepig.worker.source.Unavailable;

/** The jars that are registered for a script without its asking. */
public final class ExtraJars {
  private ExtraJars() {}

  public static List<URI> of(Request request, Script script) {
    List<URI> jars = new ArrayList<>();
    for (String name : request.settings().get(Setting.EXTRA_JARS)) {
      try {
        jars.addAll(script.lookup().find(name, script.file(), List.of()));
      } catch (Unavailable e) {
        throw new Failure(Diagnosis.of(Setting.EXTRA_JARS.label() + ": " + e.diagnosis().cause()));
      }
    }
    // The folder is on the worker's class path, but Pig ships only what is registered.
    File[] shared =
        new File(request.extraJarFolder()).listFiles(file -> file.getName().endsWith(".jar"));
    if (shared != null && !request.settings().get(Setting.LOCAL)) {
      Arrays.stream(shared).sorted().map(File::toURI).forEach(jars::add);
    }
    return jars;
  }
}
