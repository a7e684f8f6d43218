package org.kettlepig.worker.outputs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.kettlepig.host.StateFolder;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.files.PlainFileSystem;
import org.kettlepig.worker.files.StagedPaths;
import org.kettlepig.worker.journal.Leftover;

/**
 * A hidden folder beside an output, in which that output is written.
 *
 * <pre>
 * .kettle-pig-ID/_new/NAME       the new output, until it is committed
 *               /_inner1/NAME/…  an output of the same batch that lies within it
 *               /_old/NAME       the output that is being replaced
 * </pre>
 *
 * Each change of state is one rename, so the folder alone tells how to recover from a kill: as long
 * as the new output is still here, the old one belongs back in its place.
 */
final class StagingArea implements Leftover {
  private static final long serialVersionUID = 1;
  private static final Messages MESSAGES = Messages.of(StagingArea.class);
  private static final String NEW = "_new";
  private static final String OLD = "_old";
  private static final String NOTE = "_README";

  private final Path folder;

  /** The folders that had to be made for it, the deepest first. */
  private final List<Path> madeFolders;

  private StagingArea(Path folder, List<Path> madeFolders) {
    this.folder = folder;
    this.madeFolders = List.copyOf(madeFolders);
  }

  /** Plans an area, and makes nothing yet. */
  static StagingArea beside(Path target, Configuration configuration) throws IOException {
    List<Path> missing = new ArrayList<>();
    // The root of a blob container that is yet to be made is missing too, but cannot be removed.
    for (Path parent = target.getParent();
        parent != null && !parent.isRoot() && !Place.isTaken(parent, configuration);
        parent = parent.getParent()) {
      missing.add(parent);
    }
    return new StagingArea(new Path(target.getParent(), StagedPaths.newAreaName()), missing);
  }

  /** Clears the areas that provably dead runs have left beside an output. */
  static void recoverBeside(Path target, Configuration configuration, Consumer<String> log) {
    Path parent = target.getParent();
    try {
      FileSystem fs = target.getFileSystem(configuration);
      if (parent == null || !fs.exists(parent)) {
        return;
      }
      for (FileStatus found :
          fs.listStatus(parent, path -> StagedPaths.isAreaName(path.getName()))) {
        StagingArea area = new StagingArea(found.getPath(), List.of());
        if (Claims.inherit(area.claim(configuration))) {
          area.clear(configuration);
          log.accept(MESSAGES.get("recovered", area.folder));
        }
      }
    } catch (IOException e) {
      log.accept(MESSAGES.get("unrecovered", parent, e));
    }
  }

  void open(Configuration configuration, Consumer<String> log) throws IOException {
    FileSystem fs = folder.getFileSystem(configuration);
    if (!fs.mkdirs(new Path(folder, NEW))) {
      throw new IOException(MESSAGES.get("folder.unmade", folder.getParent()));
    }
    try {
      Claims.take(claim(configuration));
    } catch (IOException noLocksHere) {
      log.accept(MESSAGES.get("unclaimed", folder, noLocksHere));
    }
    try (OutputStream note = fs.create(new Path(folder, NOTE))) {
      note.write(MESSAGES.get("note").getBytes(UTF_8));
    }
  }

  /** Keeps the output's name, from which storers choose their compression. */
  Path staged(Path target) {
    return Place.child(new Path(folder, NEW), target.getName());
  }

  /** Apart from the outer output, whose job would otherwise find its folder taken. */
  Path stagedWithin(Path outer, String way, int number) {
    return Place.child(new Path(folder, "_inner" + number), outer.getName() + "/" + way);
  }

  /** Puts the new output in its place, or throws and leaves that place as it was. */
  void commit(Path target, boolean replace, Configuration configuration) throws IOException {
    FileSystem fs = folder.getFileSystem(configuration);
    if (!fs.exists(new Path(folder, NOTE))) {
      // Tasks would have made the folder again, and only their later files would be in it.
      throw new IOException(MESSAGES.get("folder.lost", folder));
    }
    Path fresh = staged(target);
    boolean namesake = fs.exists(Place.child(fresh, target.getName()));
    if (replace && Place.isTaken(target, configuration)) {
      Path old = new Path(folder, OLD);
      fs.mkdirs(old);
      move(fs, target, Place.child(old, target.getName()));
    }
    try {
      move(fs, fresh, target);
    } catch (IOException e) {
      restoreOld(fs, configuration);
      throw e;
    }
    // A blob store looks first and renames afterwards. If another run came in between, our output
    // has been moved into theirs.
    Path intruder = Place.child(target, target.getName());
    if (!namesake && fs.exists(intruder)) {
      move(fs, intruder, fresh);
      throw new FileAlreadyExistsException(target.toString());
    }
  }

  @Override
  public void clear(Configuration configuration) throws IOException {
    FileSystem fs = folder.getFileSystem(configuration);
    File local = Place.localFile(folder, configuration);
    if (local != null) {
      PlainFileSystem.seal(local);
    }
    if (fs.exists(folder)) {
      restoreOld(fs, configuration);
      // In this order a half-removed old output is never put back, and the claim goes last.
      for (String name : List.of(NOTE, NEW, OLD)) {
        remove(fs, new Path(folder, name));
      }
      try {
        Claims.giveUp(claim(configuration));
      } catch (IOException unwritable) {
        // Then it could not be taken either.
      }
      remove(fs, folder);
    }
    for (Path made : madeFolders) {
      try {
        fs.delete(made, false);
      } catch (IOException notEmpty) {
        return;
      }
    }
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  /** Fails if the destination exists, where Hadoop's plain rename would move into it. */
  @SuppressWarnings("deprecation")
  static void move(FileSystem fs, Path from, Path to) throws IOException {
    FileUtil.rename(fs, from, to, Rename.NONE);
  }

  private void restoreOld(FileSystem fs, Configuration configuration) throws IOException {
    Path old = new Path(folder, OLD);
    if (!fs.exists(old) || !fs.exists(new Path(folder, NEW))) {
      return;
    }
    for (FileStatus uncommitted : fs.listStatus(new Path(folder, NEW))) {
      String name = uncommitted.getPath().getName();
      Path target = Place.child(folder.getParent(), name);
      if (Place.isTaken(Place.child(old, name), configuration)
          && !Place.isTaken(target, configuration)) {
        move(fs, Place.child(old, name), target);
      }
    }
  }

  /** A remote file cannot be locked, so its claim lies on this machine. */
  private java.nio.file.Path claim(Configuration configuration) throws IOException {
    File local = Place.localFile(folder, configuration);
    String name = folder.getName() + ".lock";
    return (local == null ? StateFolder.subfolder("outputs") : local.toPath()).resolve(name);
  }

  private static void remove(FileSystem fs, Path path) throws IOException {
    if (!fs.delete(path, true) && fs.exists(path)) {
      throw new IOException(MESSAGES.get("folder.stuck", path));
    }
  }
}
