package org.kettlepig.worker.analysis.check;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.antlr.runtime.tree.Tree;
import org.apache.pig.FuncSpec;
import org.apache.pig.LoadFunc;
import org.apache.pig.parser.QueryParser;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Finding;
import org.kettlepig.events.Finding.Severity;
import org.kettlepig.events.Position;
import org.kettlepig.request.ScriptInput;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.analysis.transfers.Transfer;
import org.kettlepig.worker.analysis.transfers.TransferFinder;
import org.kettlepig.worker.language.expansion.StatementVisitor;
import org.kettlepig.worker.language.parameters.BacktickRunner;
import org.kettlepig.worker.language.source.FileUnavailableException;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.language.syntax.Statement;
import org.kettlepig.worker.language.syntax.StringLiterals;
import org.kettlepig.worker.spi.PathUse.Kind;
import org.kettlepig.worker.spi.TransferKind;

/**
 * Walks a script without running it, and collects its mistakes, its statements and the code that it
 * registers.
 */
public final class ScriptScanner implements StatementVisitor, BacktickRunner {
  private static final Messages MESSAGES = Messages.of(ScriptScanner.class);

  final List<Finding> findings = new ArrayList<>();
  final FileEffects files;
  final GatedOutputs outputs;
  final RegisteredCode registeredCode = new RegisteredCode();
  final Map<String, String> properties = new LinkedHashMap<>();

  /** The script's scope, then that of each script that it runs with aliases of its own. */
  final List<AliasScope> scopes = new ArrayList<>();

  private final TransferFinder finder;
  final TransferCheck transfers;
  private final DataUses dataUses = new DataUses();
  private AliasScope scope = new AliasScope();

  /** Whether a part of the script that could not be read may have defined aliases. */
  private boolean aliasesMayBeUnknown;

  private boolean hasPendingStores;

  private boolean hasActed;
  private boolean actsEarly;
  private boolean hasCommands;
  private boolean hasUnreadScript;

  public ScriptScanner(ScriptInput input, List<TransferKind> kinds) {
    Settings settings = input.settings();
    files = new FileEffects(settings);
    outputs = new GatedOutputs(settings);
    kinds.forEach(kind -> kind.useProperties(properties));
    finder = new TransferFinder(kinds);
    kinds.forEach(kind -> kind.useJars(registeredCode.jars()));
    transfers = new TransferCheck(finder, files, registeredCode, findings, input.isForRun());
    scopes.add(scope);
  }

  /** Whether the script does anything before Pig has seen all of its statements. */
  boolean actsEarly() {
    return actsEarly;
  }

  /** Whether a run may find statements that this scan could not read. */
  boolean mayHaveMissedStatements() {
    return aliasesMayBeUnknown || hasUnreadScript;
  }

  boolean hasEffect() {
    return files.hasStores() || hasCommands || aliasesMayBeUnknown;
  }

  @Override
  public void latin(LatinStatement written) throws IOException {
    LatinStatement statement = transfers.check(written);
    if (statement == null) {
      aliasesMayBeUnknown = true;
      return;
    }
    CheckedStatement checked = add(statement);
    registeredCode.note(statement);
    Iterator<Tree> writtenNodes = written.nodes(QueryParser.LOAD, QueryParser.STORE).iterator();
    for (Tree node : statement.nodes(QueryParser.LOAD, QueryParser.STORE)) {
      Transfer transfer = finder.at(written, writtenNodes.next());
      Tree string = LatinStatement.stringOf(node);
      if (string != null) {
        CheckedStatement.Access access = access(statement, node, string, transfer);
        access.uses.addAll(dataUses.of(statement, node, string, transfer));
        checked.accesses.add(access);
      }
    }
  }

  private CheckedStatement add(LatinStatement statement) {
    CheckedStatement checked = scope.add(statement);
    int aliasEnd = Math.max(0, statement.text().toString().indexOf('='));
    aliasesMayBeUnknown |=
        statement.dependsOnUnknownValue()
            && statement.text().slice(0, aliasEnd).has(SourceText.UNKNOWN);
    checked.aliasesMayBeUnknown = aliasesMayBeUnknown || statement.dependsOnUnknownValue();
    checked.filesMayDiffer = files.filesMayDiffer();
    actsEarly |= hasActed;
    return checked;
  }

  private CheckedStatement.Access access(
      LatinStatement statement, Tree node, Tree string, @Nullable Transfer transfer) {
    boolean loads = node.getType() == QueryParser.LOAD;
    String location = StringLiterals.valueOf(string.getText());
    FuncSpec function = finder.functionOf(node);
    hasPendingStores |= !loads;
    if (transfer != null) {
      if (!loads) {
        hasCommands = true;
        outputs.addStore(
            aliasOf(node),
            transfer.dependsOnUnknownValue() ? null : transfer.location(),
            transfer.name());
      }
      return new CheckedStatement.Access(node, location, function, null);
    }
    boolean known = !statement.textOf(string).has(SourceText.UNKNOWN);
    files.addAccess(loads ? Kind.LOAD : Kind.STORE, known ? location : null, function, statement);
    if (!loads) {
      outputs.addStore(aliasOf(node), known ? location : null);
    }
    if (!loads && isReadAsList(location)) {
      mistake(
          statement,
          Diagnosis.of(MESSAGES, "store.comma", location)
              .at(statement.positionAt(statement.startOf(string))));
    }
    String unchanged = loads && known ? files.unchangedFile(location) : null;
    return new CheckedStatement.Access(node, location, function, unchanged);
  }

  /** Empty for {@code @} and for a relation in parentheses. */
  private static String aliasOf(Tree store) {
    Tree relation = store.getChild(0);
    return relation.getType() == QueryParser.IDENTIFIER ? relation.getText() : "";
  }

  /** Pig takes a STORE's path for a list, makes each part absolute, and joins them again. */
  private static boolean isReadAsList(String location) {
    boolean path = !location.matches("(?s)(?!file:|hdfs:|viewfs:|s3a:)\\w{2,}:.*");
    return path && LoadFunc.getPathStrings(location).length > 1;
  }

  @Override
  public void command(GruntCommand command) {
    List<String> arguments = command.arguments();
    hasCommands |= command.command() != CommandType.SET;
    if (command.endsBatch() && hasPendingStores) {
      endBatch(command);
    }
    if (command.command() == CommandType.DUMP) {
      outputs.addDump(String.join("", arguments));
    }
    switch (command.command()) {
      case SET:
        if (arguments.size() == 2 && !command.dependsOnUnknownValue()) {
          finder.noteProperty(arguments.get(0));
          properties.put(arguments.get(0), arguments.get(1));
          if (command.configuresFileSystem()) {
            files.add(Kind.SET, String.join("=", arguments), command);
          }
        }
        break;
      case CD:
        files.addCd(command);
        dataUses.cd(command);
        break;
      case DESCRIBE:
      case DUMP:
      case EXPLAIN:
      case ILLUSTRATE:
        addAsStore(command);
        hasActed |= command.endsBatch();
        break;
      default:
        break;
    }
    if (command.changes()) {
      hasActed = true;
      actsEarly = true;
      files.addChange(command);
    }
  }

  /**
   * Checks a command that shows a relation as a STORE of that relation, since both need the same
   * plan.
   */
  private void addAsStore(GruntCommand command) {
    LatinStatement statement = command.asStoreInto("");
    Diagnosis mistake = statement.mistake();
    if (mistake != null) {
      mistake(command, mistake);
    } else if (command.operand() != null || !scope.statements.isEmpty()) {
      CheckedStatement checked = add(statement);
      checked.replacesCommand = true;
      checked.accesses.add(
          new CheckedStatement.Access(statement.nodes(QueryParser.STORE).get(0), "", null, null));
    }
  }

  @Override
  public void register(GruntCommand command, List<URI> registered) throws IOException {
    if (files.hasWriters()) {
      // An earlier command may rebuild the jar.
      registeredCode.expectMore();
    }
    registeredCode.add(registered, command.argument(2), command.argument(4));
  }

  @Override
  public void nested(GruntCommand command, Body body) throws IOException {
    AliasScope outerScope = scope;
    boolean outerPendingStores = hasPendingStores;
    int pathsBefore = files.paths().size();
    scope = new AliasScope();
    scopes.add(scope);
    hasCommands = true;
    int outputsBefore = outputs.size();
    body.walk();
    if (command.command() == CommandType.EXEC) {
      endBatch(command);
    } else {
      outputs.keepFirst(outputsBefore);
      scope.statements.forEach(shown -> shown.accesses.forEach(access -> access.uses.clear()));
      files.paths().subList(pathsBefore, files.paths().size()).clear();
      transfers.endBatch();
    }
    actsEarly = true;
    scope = outerScope;
    hasPendingStores = outerPendingStores;
  }

  private void endBatch(GruntCommand command) {
    transfers.endBatch();
    files.add(Kind.BATCH, "", command);
    hasPendingStores = false;
    hasActed = true;
  }

  @Override
  public void mistake(Statement statement, Diagnosis diagnosis) {
    if (statement.dependsOnUnknownValue()) {
      aliasesMayBeUnknown = true;
      report(Severity.NOT_CHECKED, Diagnosis.of(MESSAGES.get("guessed")).at(statement.position()));
    } else {
      report(Severity.ERROR, diagnosis);
    }
  }

  @Override
  public void refused(Diagnosis diagnosis) {
    report(Severity.ERROR, diagnosis);
  }

  @Override
  public void unavailable(Statement statement, FileUnavailableException reason) {
    boolean certain =
        reason.isAbsent()
            && !files.hasWriters()
            && !aliasesMayBeUnknown
            && !files.isStored(reason.diagnosis().cause());
    Diagnosis diagnosis = reason.diagnosis().at(statement.position());
    report(
        certain ? Severity.ERROR : Severity.NOT_CHECKED,
        certain || !reason.isAbsent() ? diagnosis : diagnosis.withFix(MESSAGES.get("later")));
    registeredCode.expectMore();
    if (!(statement instanceof GruntCommand) || ((GruntCommand) statement).script() != null) {
      aliasesMayBeUnknown |=
          !(statement instanceof GruntCommand)
              || ((GruntCommand) statement).command() == CommandType.RUN;
      hasCommands = true;
      actsEarly = true;
      hasUnreadScript = true;
      files.addUnreadScript(statement);
    }
  }

  @Override
  public @Nullable String outputOf(SourceText command, Position position) {
    actsEarly = true;
    files.addBackticks(command);
    return null;
  }

  @Override
  public void beforeReading(String name) throws FileUnavailableException {
    if (files.mayRewrite(name)) {
      throw FileUnavailableException.notLookedFor(MESSAGES.get("rewritten", name));
    }
  }

  private void report(Severity severity, Diagnosis diagnosis) {
    findings.add(Finding.of(severity, diagnosis));
  }
}
