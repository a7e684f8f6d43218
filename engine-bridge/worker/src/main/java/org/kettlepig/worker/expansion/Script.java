package org.kettlepig.worker.expansion;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.kettlepig.events.Failure;
import org.kettlepig.request.Request;
import org.kettlepig.worker.parameters.Backticks;
import org.kettlepig.worker.parameters.GivenParameters;
import org.kettlepig.worker.parameters.Parameters;
import org.kettlepig.worker.parameters.Usage;
import org.kettlepig.worker.source.Lookup;
import org.kettlepig.worker.source.ScriptFile;
import org.kettlepig.worker.source.Text;
import org.kettlepig.worker.source.Unavailable;
import org.kettlepig.worker.syntax.Lexer;
import org.kettlepig.worker.syntax.Statement;

/** A request's script, cut into statements, with its parameters filled in. */
public final class Script {
  private final Request request;
  private final Lookup lookup;
  private final ScriptFile file;
  private final Parameters parameters;
  private final List<Statement> statements;
  private final List<Text> commands = new ArrayList<>();

  private Script(Request request, Lookup lookup, ScriptFile file, Backticks backticks) {
    this.request = request;
    this.lookup = lookup;
    this.file = file;
    this.parameters =
        GivenParameters.of(
            request,
            lookup,
            (command, position) -> {
              commands.add(command);
              return backticks.outputOf(command, position);
            });
    this.statements = Lexer.read(file.text(), file, parameters);
  }

  /** Reads the script without running anything: what a backtick would print stays unknown. */
  public static Script read(Request request, Lookup lookup) throws Unavailable {
    ScriptFile file = lookup.read(Objects.requireNonNull(request.script()));
    return new Script(request, lookup, file, Backticks.NOT_RUN);
  }

  /** Reads the script, and fails if it lies where the lookup does not go. */
  public static Script require(Request request, Lookup lookup) {
    try {
      return read(request, lookup);
    } catch (Unavailable e) {
      throw new Failure(e.diagnosis());
    }
  }

  /** Reads the same text again, and takes the backticks' values from those given. */
  public Script with(Backticks backticks) {
    return new Script(request, lookup, file, backticks);
  }

  /** The commands in backticks that the script itself and the parameter files have. */
  public List<Text> backticks() {
    return List.copyOf(commands);
  }

  public ScriptFile file() {
    return file;
  }

  public Lookup lookup() {
    return lookup;
  }

  public Usage usage() {
    return parameters.usage();
  }

  /**
   * Shows the visitor every statement in order, through macros and other scripts. Each of those is
   * read when its turn comes, since an earlier command may have written it.
   */
  public void walk(Visitor visitor, Backticks backticks) throws IOException {
    usage().beginPass();
    new Walk(request, lookup, visitor).file(statements, parameters.nested(backticks));
  }
}
