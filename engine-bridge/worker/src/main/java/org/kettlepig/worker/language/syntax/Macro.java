package org.kettlepig.worker.language.syntax;

import static java.util.stream.Collectors.toCollection;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;
import org.apache.pig.parser.QueryParser;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.language.parameters.BacktickRunner;
import org.kettlepig.worker.language.parameters.Parameters;
import org.kettlepig.worker.language.source.ScriptFile;
import org.kettlepig.worker.language.source.SourceText;

/**
 * A macro's definition. Pig would pass its arguments through the preprocessor once more, so calls
 * are expanded here and Pig never sees a macro.
 */
public final class Macro extends Statement {
  private static final Messages MESSAGES = Messages.of(Macro.class);
  private static final Splitter NAMES = Splitter.on(',').trimResults().omitEmptyStrings();
  private static final Pattern HEADER =
      Pattern.compile("(?i)define\\s+(\\w+)\\s*\\(([\\w\\s,]*)\\)\\s*returns\\s+([\\w\\s,]+)");

  private final String name;
  private final List<String> inputs;
  private final List<String> outputs;
  private final SourceText body;
  private final Parameters definingScope;

  Macro(ScriptFile file, int origin, String header, SourceText body, Parameters definingScope) {
    super(file, origin);
    Matcher parts = HEADER.matcher(header);
    boolean valid = parts.matches() && body.length() > 1;
    this.name = valid ? parts.group(1) : "";
    this.inputs = valid ? NAMES.splitToList(parts.group(2)) : List.of();
    this.outputs =
        valid && !parts.group(3).strip().equalsIgnoreCase("void")
            ? NAMES.splitToList(parts.group(3))
            : List.of();
    this.body = valid ? body.slice(1, body.length() - 1) : SourceText.EMPTY;
    this.definingScope = definingScope;
  }

  public String name() {
    return name;
  }

  @Override
  public @Nullable Diagnosis mistake() {
    if (name.isEmpty()) {
      return Diagnosis.of(MESSAGES, "macro.header").at(position());
    }
    for (String output : outputs) {
      if (!Pattern.compile("\\$\\{?" + output + "\\b").matcher(body.toString()).find()) {
        return Diagnosis.of(MESSAGES.get("macro.noReturn", name, output)).at(position());
      }
    }
    return null;
  }

  /** Why the call, a {@code MACRO_INLINE} node, does not fit this macro; null if it does. */
  public @Nullable Diagnosis mistakeInCall(LatinStatement caller, Tree call) {
    if (call.getChild(2).getChildCount() == inputs.size()
        && call.getChild(1).getChildCount() == outputs.size()) {
      return null;
    }
    String returns = outputs.isEmpty() ? "" : String.join(", ", outputs) + " = ";
    return Diagnosis.of(MESSAGES.get("macro.call", name, inputs.size(), outputs.size()))
        .at(caller.position())
        .withFix(MESSAGES.get("macro.call.fix", returns, name, String.join(", ", inputs)));
  }

  /** The body's statements for one call, in a scope that was made for it. */
  public List<Statement> expand(LatinStatement caller, Tree call, Parameters scope) {
    Tree results = call.getChild(1);
    Tree arguments = call.getChild(2);
    scope.inherit(definingScope);
    for (int i = 0; i < inputs.size(); i++) {
      SourceText argument = caller.textOf(arguments.getChild(i));
      boolean string = arguments.getChild(i).getType() == QueryParser.QUOTEDSTRING;
      scope.put(inputs.get(i), string ? StringLiterals.content(argument) : argument);
    }
    for (int i = 0; i < outputs.size(); i++) {
      scope.put(outputs.get(i), SourceText.of(results.getChild(i).getText(), 0, 0));
    }
    scope.usage().countExpandedText(body.length());
    return Lexer.read(body, file(), scope);
  }

  /**
   * The syntax errors that every call would have. Each parameter is given a placeholder name as its
   * value.
   */
  public List<Diagnosis> mistakesInBody() {
    Parameters scope = definingScope.nested(BacktickRunner.NOT_RUN);
    scope.expectMore();
    for (String parameter : Iterables.concat(inputs, outputs)) {
      scope.put(parameter, SourceText.of("macro_" + parameter, 0, 0));
    }
    List<Diagnosis> mistakes = new ArrayList<>();
    for (Statement statement : Lexer.read(body, file(), scope)) {
      Diagnosis mistake = statement.mistake();
      if (mistake != null
          && !statement.dependsOnUnknownValue()
          && !(statement instanceof LatinStatement
              && ((LatinStatement) statement).mistakeMayComeFromValue())) {
        mistakes.add(mistake);
      }
    }
    return mistakes;
  }

  /** The names that a call shares with its caller. */
  public static Set<String> sharedNames(Tree call) {
    return Stream.of(call.getChild(1), call.getChild(2))
        .flatMap(LatinStatement::childrenOf)
        .map(Tree::getText)
        .collect(toCollection(HashSet::new));
  }
}
