package org.kettlepig.launch;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;

/**
 * A worker's temporary folder, which only its user can enter. Whichever of host and worker lives
 * longer removes it. The host holds a lock in it, so that a later run can tell when both have died.
 */
public final class RunFolder {
  private static final Messages MESSAGES = Messages.of(RunFolder.class);
  private static final String PREFIX = "kettle-pig-run-";
  private static final String LOCK = "host.lock";

  /** This JVM's folders. Merely opening and closing a lock file would release our lock on it. */
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  private final Path path;
  private final @Nullable FileChannel lock;

  private RunFolder(Path path, @Nullable FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Also removes the folders of this user's dead runs. */
  public static RunFolder create() {
    return createIn(Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath());
  }

  static synchronized RunFolder createIn(Path parent) {
    Path path = null;
    try {
      path = Files.createTempDirectory(parent, PREFIX);
      OURS.add(path);
      sweepBeside(path);
      FileChannel lock = FileChannel.open(path.resolve(LOCK), CREATE_NEW, WRITE);
      lock.tryLock();
      // An empty file is one whose maker has yet to lock it.
      lock.write(ByteBuffer.allocate(1));
      return new RunFolder(path, lock);
    } catch (IOException e) {
      if (path != null) {
        new RunFolder(path, null).delete();
      }
      throw new Failure(
          Diagnosis.of(MESSAGES.get("folder.unwritable", parent, e))
              .withFix(MESSAGES.get("folder.unwritable.fix")),
          e);
    }
  }

  /** In a worker: the folder that its host made for it. */
  public static RunFolder ofThisWorker() {
    return new RunFolder(Path.of(System.getProperty(JavaCommand.RUN_FOLDER)), null);
  }

  public Path path() {
    return path;
  }

  String name() {
    return path.toFile().getName();
  }

  /** Holds a file for each thing outside this folder that must not outlive the run. */
  public Path journal() {
    return path.resolve("journal");
  }

  public boolean hasLeftovers() {
    String[] entries = journal().toFile().list();
    return entries != null && entries.length > 0;
  }

  /** Removes what it can, and follows no links. */
  public void delete() {
    Quietly.close(lock);
    delete(path);
    OURS.remove(path);
  }

  private static void delete(Path file) {
    try {
      if (Files.isDirectory(file, NOFOLLOW_LINKS)) {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(file)) {
          children.forEach(RunFolder::delete);
        }
      }
      Files.deleteIfExists(file);
    } catch (IOException | DirectoryIteratorException inUse) {
      // Windows keeps the files that a worker has open; its host or a later run removes them.
    }
  }

  private static void sweepBeside(Path own) {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(own.getParent(), PREFIX + "*")) {
      for (Path folder : folders) {
        if (!OURS.contains(folder) && isAbandoned(folder, own)) {
          delete(folder);
        }
      }
    } catch (IOException unlistable) {
      // Some systems let users write to the temporary folder but not list it.
    }
  }

  private static boolean isAbandoned(Path folder, Path own) {
    try {
      if (!Files.isDirectory(folder, NOFOLLOW_LINKS)
          || !Files.getOwner(folder).equals(Files.getOwner(own))) {
        return false;
      }
      try (FileChannel lock = FileChannel.open(folder.resolve(LOCK), WRITE)) {
        return lock.size() > 0 && lock.tryLock() != null;
      }
    } catch (IOException | OverlappingFileLockException beingMadeOrInUse) {
      return false;
    }
  }
}
