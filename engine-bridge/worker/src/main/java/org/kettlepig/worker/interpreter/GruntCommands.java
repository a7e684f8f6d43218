package org.kettlepig.worker.interpreter;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.net.URI;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.pig.PigServer;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.tools.grunt.GruntParser;
import org.apache.pig.tools.pigscript.parser.ParseException;
import org.jspecify.annotations.Nullable;
import org.kettlepig.request.Locations;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.language.syntax.StringLiterals;
import org.kettlepig.worker.pigcompat.failures.FsShellErrors;
import org.kettlepig.worker.pigcompat.files.BundledCodecs;
import org.kettlepig.worker.pigcompat.files.GruntStorage;
import org.kettlepig.worker.pigcompat.usercode.UserJars;

/**
 * Runs Grunt's commands with Pig's own code. The arguments are already parsed, so Grunt's parser is
 * not used.
 */
final class GruntCommands extends GruntParser {
  private static final Messages MESSAGES = Messages.of(GruntCommands.class);

  private final PigServer session;

  GruntCommands(PigServer session) {
    super(Reader.nullReader(), session);
    this.session = session;
    // Otherwise every command has Pig parse the whole script again, to look for waiting STOREs.
    setLoadOnly(true);
  }

  void perform(GruntCommand command) throws IOException {
    List<String> arguments = command.arguments();
    GruntStorage.select(
        this, session.getPigContext(), command.command().paths().inStorage(arguments));
    try {
      dispatch(command, arguments);
    } catch (ParseException e) {
      throw new IOException(e);
    }
  }

  private void dispatch(GruntCommand command, List<String> arguments)
      throws IOException, ParseException {
    switch (command.command()) {
      case ALIASES:
        printAliases();
        break;
      case CD:
        GruntStorage.requireOnDefault(
            session.getPigContext(), String.join("", arguments), command.position());
        processCD(command.argument(0));
        break;
      case DESCRIBE:
        processDescribe(command.argument(0));
        break;
      case EXPLAIN:
        explain(command);
        break;
      case FS:
        fs(command);
        break;
      case HELP:
        printHelp();
        break;
      case HISTORY:
        processHistory(!command.hasFlag("-n"));
        break;
      case ILLUSTRATE:
        illustrate(command);
        break;
      case KILL:
        processKill(arguments.get(0));
        break;
      case LS:
        processLS(command.argument(0));
        break;
      case PWD:
        processPWD();
        break;
      case SET:
        if (arguments.isEmpty()) {
          processSet();
        } else {
          processSet(arguments.get(0), command.argument(1));
          BundledCodecs.addTo(session.getPigContext().getProperties());
        }
        break;
      case SQL:
        processSQLCommand("sql " + arguments.get(0) + ";");
        break;
      default:
        onFiles(command.command(), arguments);
    }
  }

  /**
   * When the file system refuses, Pig only warns or says nothing, so the result is checked here.
   */
  private void onFiles(CommandType command, List<String> paths) throws IOException {
    switch (command) {
      case CAT:
        for (String path : paths) {
          processCat(path);
        }
        break;
      case COPYFROMLOCAL:
        processCopyFromLocal(paths.get(0), paths.get(1));
        break;
      case COPYTOLOCAL:
        processCopyToLocal(paths.get(0), paths.get(1));
        break;
      case CP:
        processCopy(paths.get(0), paths.get(1));
        break;
      case MKDIR:
        processMkdir(paths.get(0));
        require(exists(paths.get(0)), "mkdir.failed", paths.get(0));
        break;
      case MV:
        processMove(paths.get(0), paths.get(1));
        require(
            !exists(paths.get(0)) || paths.get(0).equals(paths.get(1)), "mv.failed", paths.get(0));
        break;
      case RM:
      case RMF:
        for (String path : paths) {
          processRemove(path, command == CommandType.RMF ? "force" : null);
          require(!exists(path), "rm.failed", path);
        }
        break;
      default:
        // clear has no screen to clear, and a bare exec only ends the batch.
        break;
    }
  }

  /** Pig would read a path as a URI, which has no spaces, and then as a glob. */
  void register(GruntCommand command, List<URI> files) throws IOException {
    String language = command.argument(2);
    if (files.isEmpty()) {
      try {
        processRegister(command.argument(0), language, command.argument(4));
      } catch (ParseException e) {
        throw new IOException(e);
      }
    }
    register(files, language, command.argument(4));
  }

  void register(List<URI> files, @Nullable String language, @Nullable String namespace)
      throws IOException {
    for (URI file : files) {
      File local = Locations.isLocal(file) ? Locations.fileOf(file) : null;
      String path = local == null ? new Path(file).toString() : local.getPath();
      if (language != null || !path.endsWith(".jar")) {
        session.registerCode(path, language, namespace);
      } else if (local == null) {
        session.registerJar(path);
      } else {
        UserJars.register(local, session.getPigContext());
      }
    }
  }

  /** With {@code -script}, explains the batch into which that script has been read. */
  private void explain(GruntCommand command) throws IOException, ParseException {
    String format = command.hasFlag("-dot") ? "dot" : command.hasFlag("-xml") ? "xml" : "text";
    String target =
        command.option("-out").stream()
            .map(out -> StringLiterals.argument(out).toString())
            .findFirst()
            .orElse(null);
    processExplain(
        alias(command), null, !command.hasFlag("-brief"), format, target, List.of(), List.of());
  }

  private void illustrate(GruntCommand command) throws IOException, ParseException {
    if (command.script() == null) {
      processIllustrate(alias(command), null, null, List.of(), List.of());
    } else {
      session.getExamples(null);
    }
  }

  private void fs(GruntCommand command) throws IOException {
    FsShellErrors errors = new FsShellErrors();
    try (errors) {
      processFsCommand(command.arguments().toArray(new String[0]));
    } catch (IOException e) {
      String reason = errors.text();
      throw new IOException(MESSAGES.get("command.failed", command.shown(), reason).strip());
    }
  }

  private static @Nullable String alias(GruntCommand command) {
    SourceText operand = command.operand();
    return operand == null ? null : operand.toString();
  }

  private boolean exists(String location) throws IOException {
    Path path = new Path(location);
    return path.getFileSystem(
            ConfigurationUtil.toConfiguration(session.getPigContext().getProperties()))
        .exists(path);
  }

  private static void require(boolean done, String key, String path) throws IOException {
    if (!done) {
      throw new IOException(MESSAGES.get(key, path));
    }
  }
}
