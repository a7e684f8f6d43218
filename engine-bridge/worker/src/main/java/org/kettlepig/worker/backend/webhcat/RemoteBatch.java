package org.kettlepig.worker.backend.webhcat;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Position;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.language.syntax.Statement;
import org.kettlepig.worker.language.syntax.StringLiterals;
import org.kettlepig.worker.step.outputs.storers.StoreTarget;

/** The statements of one WebHCat job, or one command that is carried out from this machine. */
final class RemoteBatch {
  /** A LOAD or a STORE. */
  static final class Access {
    final LatinStatement statement;
    final Tree string;
    final String location;
    final String alias;

    /** The folder that a STORE writes, or that a LOAD reads from a STORE above it, if staged. */
    final @Nullable StoreTarget staged;

    Access(LatinStatement statement, Tree string, String alias, @Nullable StoreTarget staged) {
      this.statement = statement;
      this.string = string;
      this.location = StringLiterals.valueOf(string.getText());
      this.alias = alias;
      this.staged = staged;
    }

    Position position() {
      return statement.positionAt(statement.startOf(string));
    }
  }

  private final List<Statement> statements;
  private final List<Access> loads = new ArrayList<>();
  private final List<Access> stores = new ArrayList<>();
  private final List<String> inputs = new ArrayList<>();
  private final List<GruntCommand> changes = new ArrayList<>();
  private final List<Path> removed = new ArrayList<>();
  private @Nullable GruntCommand localCommand;

  /** A job starts with the definitions from earlier in the script, since its Pig is a new one. */
  RemoteBatch(List<Statement> definitions) {
    statements = new ArrayList<>(definitions);
  }

  /** An {@code sh}, or an {@code rmf} of these paths. */
  static RemoteBatch local(GruntCommand command, List<Path> removed) {
    RemoteBatch batch = new RemoteBatch(List.of());
    batch.localCommand = command;
    batch.changes.add(command);
    batch.removed.addAll(removed);
    return batch;
  }

  @Nullable GruntCommand localCommand() {
    return localCommand;
  }

  List<Path> removed() {
    return removed;
  }

  /** This list and those below are filled while the script is split. */
  List<Statement> statements() {
    return statements;
  }

  List<Access> loads() {
    return loads;
  }

  List<Access> stores() {
    return stores;
  }

  /** The files that it may load or register, which no output may replace. */
  List<String> inputs() {
    return inputs;
  }

  List<GruntCommand> changes() {
    return changes;
  }

  /** Whether it has a STORE or a DUMP. */
  boolean readsData() {
    return !stores.isEmpty()
        || statements.stream()
            .filter(GruntCommand.class::isInstance)
            .anyMatch(command -> ((GruntCommand) command).command() == CommandType.DUMP);
  }

  List<StoreTarget> stagedFolders() {
    return stores.stream().map(store -> store.staged).filter(Objects::nonNull).collect(toList());
  }
}
