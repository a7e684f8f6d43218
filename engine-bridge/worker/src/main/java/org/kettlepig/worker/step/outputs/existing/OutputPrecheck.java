package org.kettlepig.worker.step.outputs.existing;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.pig.FuncSpec;
import org.apache.pig.LoadFunc;
import org.apache.pig.PigConfiguration;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.OneStorePerJob;
import org.kettlepig.events.Failure;
import org.kettlepig.request.Locations;
import org.kettlepig.worker.pigcompat.files.CanonicalPath;
import org.kettlepig.worker.pigcompat.files.DataFiles;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.step.outputs.storers.Storers;

/**
 * Refuses, before the first statement, the outputs that their batches would refuse. Whatever it
 * cannot be sure of is left to the batch.
 */
public final class OutputPrecheck {
  private final ExistingOutputs existing;
  private final Configuration configuration;
  private final List<ResolvedUse> uses = new ArrayList<>();

  public OutputPrecheck(ExistingOutputs existing, Configuration configuration) {
    this.existing = existing;
    this.configuration = configuration;
  }

  public void check(List<PathUse> script) throws IOException {
    FileSystem fs = FileSystem.get(configuration);
    Path directory = fs.getWorkingDirectory();
    // From this use on, no SET follows that could change the keys.
    int settled = 0;
    for (PathUse use : script) {
      if (use.kind() == PathUse.Kind.CD) {
        Path next =
            use.location().isEmpty() ? null : DataFiles.pathOf(use.location(), configuration);
        directory = next == null ? fs.getHomeDirectory() : new Path(directory, next);
      } else if (use.kind() == PathUse.Kind.SET) {
        apply(use.location());
        settled = uses.size();
      } else {
        uses.add(new ResolvedUse(use, directory));
      }
    }
    for (int i = 0; i < uses.size(); i++) {
      PathUse use = uses.get(i).use;
      try {
        if (use.kind() == PathUse.Kind.STORE) {
          checkStore(i);
        } else if (use.kind() == PathUse.Kind.CHANGE && !use.location().isEmpty()) {
          checkDestination(uses.get(i));
        } else if (use.kind() == PathUse.Kind.LOAD && i >= settled) {
          openObjectStores(uses.get(i).location);
        }
      } catch (Failure e) {
        throw e.diagnosis().position() == null ? new Failure(e.diagnosis().at(use.position())) : e;
      }
    }
  }

  /** A wrong bucket or key is to be found before anything is changed. */
  private void openObjectStores(String location) throws IOException {
    for (String part : LoadFunc.getPathStrings(location)) {
      Path path = Locations.isOnObjectStore(part) ? DataFiles.pathOf(part, configuration) : null;
      if (path != null) {
        path.getFileSystem(configuration);
      }
    }
  }

  /**
   * Hadoop keeps a file system as it was first opened, so it needs the script's keys by then. Its
   * class is left to the batch, since it may come from a jar that is yet to be fetched.
   */
  private void apply(String assignment) {
    String name = assignment.substring(0, assignment.indexOf('='));
    if (!name.endsWith(".impl")) {
      configuration.set(name, assignment.substring(name.length() + 1));
    } else if (name.matches("fs\\.(s3[an]?|abfss?)\\.impl")) {
      configuration.unset(name);
    }
  }

  private void checkDestination(ResolvedUse copy) throws IOException {
    Path named = DataFiles.pathOf(copy.use.location(), configuration);
    if (named != null) {
      existing.requireOutsideServerFolder(new Path(copy.directory, named), configuration);
    }
  }

  private void checkStore(int index) throws IOException {
    ResolvedUse store = uses.get(index);
    Path path = DataFiles.pathOf(store.location, configuration);
    if (path == null) {
      return;
    }
    StoreFuncInterface storer = storerOf(store.use);
    Path target = path.getFileSystem(configuration).makeQualified(path);
    existing.noteStore(target, inputsAtRisk(index, target, storer), store.use);
    // For any other storer the location may be a table's name.
    if (storer != null && OneStorePerJob.allWriteFiles(List.of(storer))) {
      existing.requireOutsideServerFolder(target, configuration);
    }
    if (storer != null
        && existing.exists(target, configuration)
        && !mayBeRemovedBefore(index, target)
        && Storers.refuses(storer, target, configuration)) {
      existing.requireReplaceable(target, storer, configuration);
    }
  }

  /** Every LOAD but those that come after the STORE and read what it writes. */
  private List<String> inputsAtRisk(int index, Path target, @Nullable StoreFuncInterface storer) {
    boolean onlyParts = ReplaceRules.writesOnlyParts(storer);
    String folder = CanonicalPath.locationOf(target) + "/";
    List<String> inputs = new ArrayList<>();
    for (int i = 0; i < uses.size(); i++) {
      if (uses.get(i).use.kind() != PathUse.Kind.LOAD) {
        continue;
      }
      for (String part : LoadFunc.getPathStrings(uses.get(i).location)) {
        boolean needsOldOutput =
            onlyParts
                && part.startsWith(folder)
                && ReplaceRules.isNoPart(part.substring(folder.length()));
        if (i < index || needsOldOutput) {
          inputs.add(part);
        }
      }
    }
    return inputs;
  }

  /**
   * A command runs at once but a STORE only at the end of its batch, so commands up to that end
   * count.
   */
  private boolean mayBeRemovedBefore(int index, Path target) throws IOException {
    CanonicalPath place = CanonicalPath.behind(target, configuration);
    for (int i = 0; i < uses.size(); i++) {
      ResolvedUse earlier = uses.get(i);
      PathUse.Kind kind = earlier.use.kind();
      if (kind == PathUse.Kind.BATCH && i > index) {
        return false;
      }
      if (kind == PathUse.Kind.CHANGE || (kind == PathUse.Kind.REMOVE && removes(earlier, place))) {
        return true;
      }
    }
    return false;
  }

  private boolean removes(ResolvedUse removal, CanonicalPath place) throws IOException {
    Path named = DataFiles.pathOf(removal.use.location(), configuration);
    if (named == null) {
      return false;
    }
    Path path = new Path(removal.directory, named);
    if (CanonicalPath.behind(path, configuration).holds(place)) {
      return true;
    }
    FileStatus[] matches;
    try {
      matches = path.getFileSystem(configuration).globStatus(path);
    } catch (IOException noGlob) {
      return false;
    }
    for (FileStatus match : Objects.requireNonNullElse(matches, new FileStatus[0])) {
      if (CanonicalPath.behind(match.getPath(), configuration).holds(place)) {
        return true;
      }
    }
    return false;
  }

  /** Null if it comes from a jar that is yet to be registered. */
  private @Nullable StoreFuncInterface storerOf(PathUse store) {
    FuncSpec function = store.function();
    if (function == null) {
      String standard = PigStorage.class.getName();
      function = new FuncSpec(configuration.get(PigConfiguration.PIG_DEFAULT_STORE_FUNC, standard));
    }
    try {
      return (StoreFuncInterface) PigContext.instantiateFuncFromSpec(function);
    } catch (RuntimeException | LinkageError unavailable) {
      return null;
    }
  }

  /** A use, with its location made absolute as Pig's file loaders and storers do. */
  private static final class ResolvedUse {
    final PathUse use;
    final Path directory;
    final String location;

    ResolvedUse(PathUse use, Path directory) {
      this.use = use;
      this.directory = directory;
      String absolute;
      try {
        absolute = LoadFunc.getAbsolutePath(use.location(), directory);
      } catch (IOException | IllegalArgumentException notAPath) {
        absolute = use.location();
      }
      this.location = absolute;
    }
  }
}
