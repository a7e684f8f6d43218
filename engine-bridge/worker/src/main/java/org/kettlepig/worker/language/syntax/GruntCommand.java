package org.kettlepig.worker.language.syntax;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.text.Messages;
import org.kettlepig.text.PigStrings;
import org.kettlepig.worker.language.parameters.FsShellCommands;
import org.kettlepig.worker.language.source.ScriptFile;
import org.kettlepig.worker.language.source.SourceText;

/** A Grunt command with its arguments. A parameter's value never makes more than one of them. */
public final class GruntCommand extends Statement {
  private static final Messages MESSAGES = Messages.of(GruntCommand.class);
  private static final Set<String> OPTIONS_WITH_VALUE =
      Set.of("-param", "-param_file", "-script", "-out");
  private static final Set<String> FLAGS = Set.of("-brief", "-dot", "-xml");
  private static final Set<String> FS_REMOVALS = Set.of("-rm", "-rmr", "-rmdir");

  private final CommandType command;
  private final List<SourceText> words;

  GruntCommand(ScriptFile file, int origin, CommandType command, List<SourceText> words) {
    super(file, origin);
    this.command = command;
    this.words = List.copyOf(words);
  }

  public CommandType command() {
    return command;
  }

  /** A STORE of the relation that this command shows. */
  public LatinStatement asStoreInto(String location) {
    SourceText alias = Objects.requireNonNullElse(operand(), SourceText.of("@", 0, origin()));
    int nested = alias.toString().indexOf("::");
    SourceText.Builder store = new SourceText.Builder().add("STORE ", 0, origin());
    store.add(alias.slice(0, nested < 0 ? alias.length() : nested));
    store.add(" INTO '" + PigStrings.escape(location) + "';", 0, origin());
    return new LatinStatement(file(), store.build());
  }

  /** A bare {@code exec} in this command's place. */
  public GruntCommand asEndOfBatch() {
    return new GruntCommand(file(), origin(), CommandType.EXEC, List.of());
  }

  /** The arguments as written, quotes included. */
  public List<SourceText> words() {
    return words;
  }

  public List<String> arguments() {
    return words.stream().map(word -> StringLiterals.argument(word).toString()).collect(toList());
  }

  /** Null if there is no argument with this index. */
  public @Nullable String argument(int index) {
    return index < words.size() ? StringLiterals.argument(words.get(index)).toString() : null;
  }

  /** The words that follow each use of an option of exec, run, explain or illustrate. */
  public List<SourceText> option(String name) {
    List<SourceText> values = new ArrayList<>();
    for (int i = 0;
        i + 1 < words.size();
        i += OPTIONS_WITH_VALUE.contains(lowerCaseWord(i)) ? 2 : 1) {
      if (lowerCaseWord(i).equals(name)) {
        values.add(words.get(i + 1));
      }
    }
    return values;
  }

  public boolean hasFlag(String name) {
    return words.stream().anyMatch(word -> word.toString().equalsIgnoreCase(name));
  }

  /** The first word that is not an option: an alias, or the script of exec and run. */
  public @Nullable SourceText operand() {
    List<SourceText> operands = operands();
    return operands.isEmpty() ? null : operands.get(0);
  }

  /** The script that the command runs, explains or illustrates. */
  public @Nullable SourceText script() {
    if (command == CommandType.EXEC || command == CommandType.RUN) {
      return operand();
    }
    boolean inspects = command == CommandType.EXPLAIN || command == CommandType.ILLUSTRATE;
    return inspects ? option("-script").stream().findFirst().orElse(null) : null;
  }

  /** Those of its type or, for {@code fs}, of the command that follows. */
  public CommandType.Paths paths() {
    return command == CommandType.FS ? CommandType.Paths.ofFs(lowerCaseWord(0)) : command.paths();
  }

  /** Whether the command changes something that outlasts the run. */
  public boolean changes() {
    switch (command) {
      case FS:
        return !FsShellCommands.onlyReads(lowerCaseWord(0));
      case EXPLAIN:
        return !option("-out").isEmpty();
      case COPYFROMLOCAL:
      case COPYTOLOCAL:
      case CP:
      case KILL:
      case MKDIR:
      case MV:
      case RM:
      case RMF:
      case SH:
      case SQL:
        return true;
      default:
        return false;
    }
  }

  /** Whether it is a SET of something that a file system needs, such as its class or a key. */
  public boolean configuresFileSystem() {
    return command == CommandType.SET
        && words.size() == 2
        && arguments().get(0).matches("fs\\.(?!default).*");
  }

  /** Whether the command does nothing but remove files. */
  public boolean removes() {
    return command == CommandType.RM
        || command == CommandType.RMF
        || (command == CommandType.FS && FS_REMOVALS.contains(lowerCaseWord(0)));
  }

  /** Whether Pig runs the STOREs that are waiting before it carries out the command. */
  public boolean endsBatch() {
    switch (command) {
      case CAT:
      case CD:
      case DUMP:
      case FS:
      case LS:
      case PWD:
        return true;
      case EXEC:
      case ILLUSTRATE:
      case RUN:
        return script() == null;
      case EXPLAIN:
      case KILL:
        return false;
      default:
        return changes();
    }
  }

  @Override
  public boolean dependsOnUnknownValue() {
    return words.stream().anyMatch(word -> word.has(SourceText.UNKNOWN));
  }

  @Override
  public @Nullable Diagnosis mistake() {
    if (command.takes(words.size()) && hasValidArguments()) {
      return null;
    }
    return Diagnosis.of(MESSAGES.get("arguments", command.word()))
        .at(position())
        .withFix(MESSAGES.get("arguments.fix", MESSAGES.get("usage." + command.word())));
  }

  private boolean hasValidArguments() {
    switch (command) {
      case REGISTER:
        return words.size() % 2 == 1
            && (words.size() < 3 || lowerCaseWord(1).equals("using"))
            && (words.size() < 5 || lowerCaseWord(3).equals("as"));
      case EXEC:
      case EXPLAIN:
      case ILLUSTRATE:
      case RUN:
        return operands().size() <= 1
            && (words.isEmpty() || !OPTIONS_WITH_VALUE.contains(lowerCaseWord(words.size() - 1)))
            && option("-param").stream().allMatch(word -> word.toString().indexOf('=') > 0);
      case SET:
        // Pig would only print that the key "name=value" is not defined.
        return words.size() != 1 || !lowerCaseWord(0).contains("=");
      default:
        return true;
    }
  }

  /** The command for display, with secrets masked. */
  public String shown() {
    StringBuilder line = new StringBuilder(command.word());
    for (SourceText word : words) {
      String shown = word.shown();
      boolean plain = shown.matches("[^\\s;]+") || shown.matches("(?s).*['\"]");
      line.append(' ').append(plain || command == CommandType.SQL ? shown : "'" + shown + "'");
    }
    return line.toString();
  }

  private List<SourceText> operands() {
    List<SourceText> operands = new ArrayList<>();
    for (int i = 0; i < words.size(); i += OPTIONS_WITH_VALUE.contains(lowerCaseWord(i)) ? 2 : 1) {
      if (!OPTIONS_WITH_VALUE.contains(lowerCaseWord(i)) && !FLAGS.contains(lowerCaseWord(i))) {
        operands.add(words.get(i));
      }
    }
    return operands;
  }

  private String lowerCaseWord(int index) {
    return index < words.size() ? words.get(index).toString().toLowerCase(Locale.ROOT) : "";
  }
}
