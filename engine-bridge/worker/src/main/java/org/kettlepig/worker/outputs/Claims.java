package org.kettlepig.worker.outputs;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;

/**
 * Proof of life: a lock on a file, which the operating system lifts when its process dies. An owner
 * is known to be dead only if its file exists and can be locked.
 */
final class Claims {
  /** By file name, which is unique. Opening a held file again would lift its lock on closing. */
  private static final Map<Path, FileChannel> HELD = new HashMap<>();

  private Claims() {}

  /** The file gets its name only once it is locked. */
  static synchronized void take(Path file) throws IOException {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    FileChannel channel = FileChannel.open(draft, CREATE_NEW, WRITE);
    try {
      channel.lock();
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      channel.close();
      Files.deleteIfExists(draft);
      throw e;
    }
    HELD.put(file.getFileName(), channel);
  }

  /** Takes the claim of a dead process; false if its owner lives, or nothing can be told. */
  static synchronized boolean inherit(Path file) throws IOException {
    if (HELD.containsKey(file.getFileName()) || !Files.isWritable(file)) {
      return false;
    }
    FileChannel channel = FileChannel.open(file, WRITE);
    try {
      if (channel.tryLock() != null) {
        HELD.put(file.getFileName(), channel);
        return true;
      }
      return false;
    } finally {
      if (!HELD.containsKey(file.getFileName())) {
        channel.close();
      }
    }
  }

  static synchronized void giveUp(Path file) throws IOException {
    FileChannel channel = HELD.remove(file.getFileName());
    if (channel != null) {
      channel.close();
    }
    Files.deleteIfExists(file);
  }
}
