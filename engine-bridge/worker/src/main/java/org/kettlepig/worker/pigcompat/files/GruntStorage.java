package org.kettlepig.worker.pigcompat.files;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.pig.backend.datastorage.DataStorage;
import org.apache.pig.backend.hadoop.datastorage.HDataStorage;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.grunt.GruntParser;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Position;
import org.kettlepig.text.Messages;

/**
 * Grunt gives every path to the default file system, so mkdir in a bucket fails with "Wrong FS".
 */
public final class GruntStorage {
  private static final Messages MESSAGES = Messages.of(GruntStorage.class);

  private GruntStorage() {}

  /** Throws unless cd can go there. Pig has a working directory only on the default file system. */
  public static void requireOnDefault(PigContext context, String folder, Position at) {
    FileSystem defaultSystem = ((HDataStorage) context.getDfs()).getHFS();
    try {
      if (!folder.isEmpty()) {
        defaultSystem.makeQualified(new Path(folder));
      }
    } catch (IllegalArgumentException wrongSystem) {
      throw new Failure(Diagnosis.of(MESSAGES, "cd", folder, defaultSystem.getUri()).at(at));
    }
  }

  /** Makes the next command use the file system that all its paths name, or else the default. */
  public static void select(GruntParser grunt, PigContext context, List<String> paths) {
    URI first = paths.isEmpty() ? null : new Path(paths.get(0)).toUri();
    DataStorage storage =
        first != null && paths.stream().allMatch(path -> namesSystemOf(first, path))
            ? new HDataStorage(first, context.getProperties())
            : context.getDfs();
    try {
      FieldUtils.writeField(grunt, "mDfs", storage, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static boolean namesSystemOf(URI first, String path) {
    URI uri = new Path(path).toUri();
    return uri.getScheme() != null
        && uri.getScheme().equals(first.getScheme())
        && Objects.equals(uri.getAuthority(), first.getAuthority());
  }
}
