package org.kettlepig.worker.backend.webhcat;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.fs.Path;
import org.apache.pig.FuncSpec;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.parser.QueryParser;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.worker.analysis.check.ScriptScanner;
import org.kettlepig.worker.analysis.transfers.TransferFinder;
import org.kettlepig.worker.language.expansion.Script;
import org.kettlepig.worker.language.expansion.StatementVisitor;
import org.kettlepig.worker.language.parameters.BacktickRunner;
import org.kettlepig.worker.language.source.FileUnavailableException;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.language.syntax.Statement;
import org.kettlepig.worker.language.syntax.StringLiterals;
import org.kettlepig.worker.step.outputs.storers.StoreTarget;

/**
 * Cuts a script into WebHCat jobs, and refuses what cannot be sent. A job ends where its staged
 * outputs must be committed, and a job with such outputs has no command that changes files.
 */
final class ScriptSplitter implements StatementVisitor {
  private final Script script;
  private final RemotePaths paths;
  private final SentFiles sent;

  /** Knows which files the commands so far may write. */
  private final ScriptScanner scanner;

  private final TransferFinder functions = new TransferFinder(List.of());
  private final List<RemoteBatch> batches = new ArrayList<>();
  private final Map<String, String> loaders = new LinkedHashMap<>();
  private List<Statement> definitions = new ArrayList<>();
  private RemoteBatch current = new RemoteBatch(List.of());
  private boolean hasWork;

  ScriptSplitter(Script script, RemotePaths paths, SentFiles sent) {
    this.script = script;
    this.paths = paths;
    this.sent = sent;
    this.scanner = new ScriptScanner(script.input(), List.of());
  }

  List<RemoteBatch> split(BacktickRunner backticks) throws IOException {
    sent.addExtraJars();
    script.walk(this, backticks);
    Diagnosis missing = script.usage().missing().orElse(null);
    if (missing != null) {
      throw new Failure(missing);
    }
    endJob();
    return batches;
  }

  /** The name of each LOAD's function, by its location. */
  Map<String, String> loaders() {
    return loaders;
  }

  @Override
  public void latin(LatinStatement statement) throws IOException {
    // Notes each DEFINE, for functionOf.
    functions.find(statement);
    sent.addShipped(statement);
    // The STORE and the LOAD of a MAPREDUCE statement are its own affair.
    boolean isNative = !statement.nodes(QueryParser.MAPREDUCE).isEmpty();
    boolean stores = false;
    for (Tree node : statement.nodes(QueryParser.LOAD, QueryParser.STORE)) {
      Tree string = LatinStatement.stringOf(node);
      if (string != null && !isNative && node.getType() == QueryParser.LOAD) {
        load(statement, node, string);
      } else if (string != null && !isNative) {
        store(statement, node, string);
        stores = true;
      }
    }
    current.statements().add(statement);
    if (!stores) {
      definitions.add(statement);
    }
  }

  private void load(LatinStatement statement, Tree node, Tree string) {
    String location = StringLiterals.valueOf(string.getText());
    Path path = paths.onWebHdfs(location);
    StoreTarget awaited =
        current.stagedFolders().stream()
            .filter(folder -> folder.target().equals(path))
            .findFirst()
            .orElse(null);
    current.loads().add(new RemoteBatch.Access(statement, string, "", awaited));
    if (awaited == null) {
      current.inputs().add(paths.mayRead(location));
    }
    loaders.put(location, function(statement, node).getClassName());
  }

  private void store(LatinStatement statement, Tree node, Tree string) {
    String location = StringLiterals.valueOf(string.getText());
    Tree relation = node.getChild(0);
    String alias = relation.getType() == QueryParser.IDENTIFIER ? relation.getText() : "";
    StoreTarget staged = paths.folderOf(location, alias, function(statement, node));
    if (staged != null && !current.changes().isEmpty()) {
      endJob();
    }
    current.stores().add(new RemoteBatch.Access(statement, string, alias, staged));
    hasWork = true;
  }

  private FuncSpec function(LatinStatement statement, Tree node) {
    FuncSpec function = functions.functionOf(node);
    if (function != null && function.getClassName().matches("Parquet(Loader|Storer)")) {
      throw WebHcatBackend.refusal("parquet", statement.position(), function.getClassName());
    }
    return function == null ? new FuncSpec(PigStorage.class.getName()) : function;
  }

  @Override
  public void command(GruntCommand command) {
    CommandType type = command.command();
    if (command.paths().hasLocalSide() || !command.option("-out").isEmpty()) {
      throw WebHcatBackend.refusal("localFiles", command.position());
    }
    if (command.changes()) {
      scanner.command(command);
    }
    List<Path> removed = type == CommandType.RMF ? onWebHdfs(command.arguments()) : List.of();
    if (type == CommandType.SH || !removed.isEmpty()) {
      endJob();
      batches.add(RemoteBatch.local(command, removed));
      return;
    }
    if (command.endsBatch() && !current.stagedFolders().isEmpty()) {
      endJob();
    }
    current.statements().add(command);
    if (type == CommandType.CD) {
      paths.changeDirectory(command.argument(0));
    }
    if (type == CommandType.CD || (type == CommandType.SET && command.words().size() == 2)) {
      definitions.add(command);
    } else {
      hasWork |= type != CommandType.EXEC;
    }
    if (command.changes()) {
      current.changes().add(command);
    }
  }

  /** Every script is read before the first command runs, so this would be the file's old text. */
  @Override
  public void beforeReading(String name) throws FileUnavailableException {
    try {
      scanner.beforeReading(name);
    } catch (FileUnavailableException mayBeRewritten) {
      throw FileUnavailableException.notLookedFor(WebHcatBackend.MESSAGES.get("rewritten", name));
    }
  }

  /** Empty unless all of them are. */
  private List<Path> onWebHdfs(List<String> locations) {
    List<Path> found =
        locations.stream().map(paths::onWebHdfs).filter(Objects::nonNull).collect(toList());
    return found.size() == locations.size() ? found : List.of();
  }

  @Override
  public void register(GruntCommand command, List<URI> files) throws IOException {
    sent.addRegistered(command, files);
    if (files.isEmpty()) {
      current.inputs().add(paths.mayRead(command.arguments().get(0)));
    }
    current.statements().add(command);
    definitions.add(command);
  }

  /** As in Pig, the other script has its own aliases and runs before the STOREs that wait. */
  @Override
  public void nested(GruntCommand command, Body body) throws IOException {
    if (command.command() != CommandType.EXEC) {
      throw WebHcatBackend.refusal("inspectsScript", command.position(), command.command().word());
    }
    if (current.stores().isEmpty() || !current.changes().isEmpty()) {
      endJob();
    }
    List<Statement> outerDefinitions = definitions;
    RemoteBatch outer = current;
    boolean outerHasWork = hasWork;
    definitions = commandsIn(outerDefinitions);
    int inherited = definitions.size();
    current = new RemoteBatch(definitions);
    hasWork = false;
    body.walk();
    endJob();
    List<Statement> lasting = commandsIn(definitions.subList(inherited, definitions.size()));
    definitions = outerDefinitions;
    definitions.addAll(lasting);
    current = outer;
    current.statements().addAll(lasting);
    hasWork = outerHasWork;
  }

  private static List<Statement> commandsIn(List<Statement> statements) {
    return statements.stream()
        .filter(GruntCommand.class::isInstance)
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private void endJob() {
    RemoteBatch ended = current;
    if (hasWork) {
      batches.add(ended);
      current = new RemoteBatch(definitions);
      // The LOADs are among the definitions, and from now on read what has been committed.
      current.inputs().addAll(ended.inputs());
      for (RemoteBatch.Access load : ended.loads()) {
        current.loads().add(new RemoteBatch.Access(load.statement, load.string, "", null));
      }
    }
    hasWork = false;
  }
}
