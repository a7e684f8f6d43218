package org.kettlepig.worker.step.transfers.vfs;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Level;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.questions.Question;
import org.kettlepig.questions.VfsQuestions;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.runtime.EventChannel;

/** The worker's calls to the host's VFS, with their failures explained. */
final class HostVfs {
  private static final Messages MESSAGES = Messages.of(HostVfs.class);

  private final EventChannel channel;
  private final VfsSchemes schemes;
  private final RunFolder folder;
  private final boolean forRun;
  private final Map<String, List<String>> names = new HashMap<>();
  private final Set<String> recovered = new HashSet<>();

  HostVfs(EventChannel channel, VfsSchemes schemes, RunFolder folder, boolean forRun) {
    this.channel = channel;
    this.schemes = schemes;
    this.folder = folder;
    this.forRun = forRun;
  }

  /** Before a run, earlier entries of the job may yet make or remove any file. */
  boolean isForRun() {
    return forRun;
  }

  <A> A read(VfsUrl url, Question<A> question) {
    return ask("unreadable", url, question);
  }

  <A> A write(VfsUrl url, Question<A> question) {
    return ask("unwritable", url, question);
  }

  /** The server and the names of the path; none for a URL that is wrong, which fails elsewhere. */
  List<String> namesOf(String url) {
    try {
      return names.computeIfAbsent(url, key -> channel.ask(VfsQuestions.namesOf(key)));
    } catch (Failure e) {
      return List.of();
    }
  }

  /** A new folder through which files pass to or from the host. */
  File newFolder() throws IOException {
    return Files.createTempDirectory(folder.path(), "vfs").toFile();
  }

  static Failure failure(String key, Object... arguments) {
    return new Failure(MESSAGES, key, arguments);
  }

  private <A> A ask(String key, VfsUrl url, Question<A> question) {
    if (!schemes.hasProvider(url.scheme())) {
      // The command line also checks jobs that will run in Kettle.
      throw new Failure(failure("noVfs", url.scheme()).diagnosis().transientIf(!forRun));
    }
    if (url.hasBadPort()) {
      throw failure("port", url.shown());
    }
    try {
      if (forRun && recovered.add(url.base())) {
        channel
            .ask(VfsQuestions.recover(url.base()))
            .forEach(line -> channel.log(Level.WARNING, line));
      }
      return channel.ask(question);
    } catch (Failure e) {
      Diagnosis reason = e.diagnosis();
      throw new Failure(
          Diagnosis.of(MESSAGES.get(key, url.shown(), reason.cause()))
              .withFix(MESSAGES.get("access.fix"))
              .withTrace(reason.trace())
              .transientIf(reason.isTransient()));
    }
  }
}
