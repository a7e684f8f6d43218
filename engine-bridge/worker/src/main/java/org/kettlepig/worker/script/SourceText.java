package org.kettlepig.worker.script;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.request.Locations;
import org.kettlepig.request.Source;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.text.TextFile;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.backend.Backend;

/** Reads the sources that the host left to the worker. */
final class SourceText {
  private static final Messages MESSAGES = Messages.of(SourceText.class);

  private SourceText() {}

  static String of(Source source, Work work, Backend backend) {
    if (source.text() != null) {
      return source.text();
    }
    try (InputStream in = open(Objects.requireNonNull(source.location()), backend)) {
      return TextFile.read(source.name(), in, work.settings().get(Setting.SCRIPT_ENCODING)).text();
    } catch (IOException e) {
      throw new Failure(Diagnosis.of(MESSAGES.get("unreadable", e.getMessage())), e);
    }
  }

  private static InputStream open(URI location, Backend backend) throws IOException {
    if (Locations.isLocal(location)) {
      return new FileInputStream(Locations.fileOf(location));
    }
    Path path = new Path(location);
    return path.getFileSystem(backend.configuration()).open(path);
  }
}
