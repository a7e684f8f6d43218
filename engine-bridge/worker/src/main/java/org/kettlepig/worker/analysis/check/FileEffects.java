package org.kettlepig.worker.analysis.check;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.FuncSpec;
import org.jspecify.annotations.Nullable;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.language.syntax.Statement;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.spi.PathUse.Kind;

/** What the statements that a check has scanned so far will do to files. */
final class FileEffects {
  private final Settings settings;
  private final List<PathUse> paths = new ArrayList<>();

  /** The text of each command that may write any file. */
  private final List<String> writers = new ArrayList<>();

  private boolean stores;
  private boolean changedFolder;

  FileEffects(Settings settings) {
    this.settings = settings;
  }

  /** The live list, in the script's order. */
  List<PathUse> paths() {
    return paths;
  }

  boolean hasStores() {
    return stores;
  }

  boolean hasWriters() {
    return !writers.isEmpty();
  }

  /** Whether a run may find other files at this point than those that are here now. */
  boolean filesMayDiffer() {
    return stores || hasWriters() || !settings.get(Setting.LOCAL);
  }

  /** Whether a command that may write files mentions this file's name. */
  boolean mayRewrite(String path) {
    String file = new File(path).getName();
    return !file.isEmpty() && writers.stream().anyMatch(command -> command.contains(file));
  }

  /** Whether the text names something inside the output of an earlier STORE. */
  boolean isStored(String text) {
    return paths.stream()
        .anyMatch(
            use ->
                use.kind() == Kind.STORE
                    && text.contains(new File(use.location()).getName() + "/"));
  }

  /** The file that a LOAD will read, if it exists now and nothing can change it first. */
  @Nullable String unchangedFile(String location) {
    if (filesMayDiffer() || changedFolder) {
      return null;
    }
    File file = new File(location);
    file = file.isAbsolute() ? file : new File(settings.get(Setting.WORKING_DIRECTORY), location);
    return file.exists() && !location.isEmpty() ? file.getPath() : null;
  }

  /** Adds a LOAD or STORE. The location is null if only a run knows it. */
  void addAccess(
      Kind kind, @Nullable String location, @Nullable FuncSpec function, Statement statement) {
    stores |= kind == Kind.STORE;
    if (location != null) {
      paths.add(PathUse.of(kind, location, function, statement.position()));
    } else if (kind == Kind.STORE) {
      add(Kind.CHANGE, "", statement);
    }
  }

  void addCd(GruntCommand command) {
    changedFolder = true;
    add(
        command.dependsOnUnknownValue() ? Kind.CHANGE : Kind.CD,
        String.join("", command.arguments()),
        command);
  }

  /** Adds a command that {@linkplain GruntCommand#changes changes something}. */
  void addChange(GruntCommand command) {
    List<String> arguments = command.arguments();

    if (command.removes() && !command.dependsOnUnknownValue()) {
      arguments.stream()
          .filter(word -> command.command() != CommandType.FS || !word.startsWith("-"))
          .forEach(word -> add(Kind.REMOVE, word, command));
      return;
    }
    if (command.command() == CommandType.MV && !command.dependsOnUnknownValue()) {
      add(Kind.REMOVE, arguments.get(0), command);
    }
    add(Kind.CHANGE, destinationOf(command), command);
    if (!command.removes()
        && command.command() != CommandType.MKDIR
        && !command.hasFlag("-mkdir")) {
      writers.add(String.join(" ", arguments));
    }
  }

  /** Empty unless the command copies or moves files to a known place. */
  private String destinationOf(GruntCommand command) {
    List<String> words = command.arguments();
    if (command.dependsOnUnknownValue()
        || !command.paths().hasTarget()
        || words.size() < (command.command() == CommandType.FS ? 3 : 2)) {
      return "";
    }
    String last = words.get(words.size() - 1);
    boolean toLocal = command.paths() == CommandType.Paths.TO_LOCAL;
    // On a cluster, any other path without a scheme is on HDFS.
    return toLocal && !settings.get(Setting.LOCAL) && !last.startsWith("file:")
        ? "file:" + new File(last).getAbsoluteFile().toURI().getPath()
        : last;
  }

  /** Adds a command in backticks, which may write files as well as print. */
  void addBackticks(SourceText command) {
    writers.add(command.toString());
  }

  /** Adds a script that the check could not read, which may do anything. */
  void addUnreadScript(Statement caller) {
    writers.add("");
    add(Kind.CHANGE, "", caller);
  }

  void add(Kind kind, String location, Statement statement) {
    paths.add(PathUse.of(kind, location, null, statement.position()));
  }
}
