package org.kettlepig.worker.journal;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.kettlepig.events.Level;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.channel.Channel;

/**
 * The run's {@link Leftover}s, written down before they come to exist. The worker clears them when
 * it ends, newest first. If it is killed instead, its host starts another worker to do so.
 */
public final class Journal {
  private static final Messages MESSAGES = Messages.of(Journal.class);

  private final RunFolder folder;
  private final NavigableMap<Integer, Pending> pending = new TreeMap<>();
  private int next;
  private boolean closed;

  public Journal(RunFolder folder) {
    this.folder = folder;
  }

  /** A step that may fail on input or output. */
  public interface Step {
    void run() throws IOException;
  }

  /** Returns the step that strikes the leftover out again, without clearing it. */
  public synchronized Step record(Leftover leftover, Configuration configuration)
      throws IOException {
    requireOpen();
    int number = next++;
    Path draft = folder.path().resolve("journal-entry");
    Files.write(draft, SerializationUtils.serialize(leftover));
    Files.createDirectories(folder.journal());
    Files.move(draft, fileOf(number), StandardCopyOption.ATOMIC_MOVE);
    pending.put(number, new Pending(leftover, configuration));
    return () -> strikeOut(number);
  }

  /** Runs a step, such as a commit, that a stop must precede or follow but never interrupt. */
  public synchronized void uninterrupted(Step step) throws IOException {
    requireOpen();
    step.run();
  }

  /** Clears what a killed worker recorded in this folder. */
  public synchronized void recover(Configuration configuration, Channel channel)
      throws IOException {
    File[] files = folder.journal().toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      Leftover leftover = SerializationUtils.deserialize(Files.readAllBytes(file.toPath()));
      pending.put(Integer.valueOf(file.getName()), new Pending(leftover, configuration));
    }
    close(channel);
  }

  /** Clears every leftover, and refuses all further work. */
  public synchronized void close(Channel channel) {
    closed = true;
    clear(channel);
  }

  public synchronized void clear(Channel channel) {
    for (Map.Entry<Integer, Pending> entry : new TreeMap<>(pending).descendingMap().entrySet()) {
      Leftover leftover = entry.getValue().leftover;
      try {
        leftover.clear(entry.getValue().configuration);
        strikeOut(entry.getKey());
      } catch (IOException | RuntimeException e) {
        channel.log(Level.WARNING, MESSAGES.get("uncleared", leftover, e));
      }
    }
  }

  private synchronized void strikeOut(int number) throws IOException {
    pending.remove(number);
    Files.deleteIfExists(fileOf(number));
  }

  private void requireOpen() throws IOException {
    if (closed) {
      throw new IOException(MESSAGES.get("closed"));
    }
  }

  private Path fileOf(int number) {
    return folder.journal().resolve(Integer.toString(number));
  }

  private static final class Pending {
    final Leftover leftover;
    final Configuration configuration;

    Pending(Leftover leftover, Configuration configuration) {
      this.leftover = leftover;
      this.configuration = configuration;
    }
  }
}
