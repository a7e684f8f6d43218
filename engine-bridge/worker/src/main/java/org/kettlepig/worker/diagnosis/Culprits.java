package org.kettlepig.worker.diagnosis;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.runtime.tree.Tree;
import org.apache.pig.parser.QueryParser;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Position;
import org.kettlepig.worker.syntax.Latin;
import org.kettlepig.worker.syntax.Listing;
import org.kettlepig.worker.syntax.Strings;

/** Finds the statement behind a failure: where Pig says, or else by what the failure names. */
final class Culprits {
  private static final Pattern PARSED_AT =
      Pattern.compile("line (\\d*[1-9]\\d*), column (-?\\d+)>");
  private static final Pattern RAN_AT =
      Pattern.compile("\\[\\w*\\[(?:line=)?(\\d*[1-9]\\d*),(?:offset=)?(-?\\d+)]");
  private static final Pattern OPERATOR = Pattern.compile("\\(Name: (\\w+): ");

  private final Causes causes;
  private final Listing listing;
  private final Set<String> jobAliases;

  /** The aliases are those that the failed job computes; none if no job has failed. */
  Culprits(Causes causes, Listing listing, Set<String> jobAliases) {
    this.causes = causes;
    this.listing = listing;
    this.jobAliases = jobAliases;
  }

  /** The statement that Pig points at. */
  Optional<Latin> named() {
    return place()
        .map(at -> listing.statementAt(Integer.parseInt(at.group(1))))
        .or(
            () ->
                causes
                    .find(OPERATOR)
                    .flatMap(alias -> last(it -> it.defines().contains(alias.group(1)))));
  }

  /** Where Pig points, or else at a path that the root cause has, or at the job's last relation. */
  @Nullable Position position() {
    return place()
        .map(at -> listing.positionAt(Integer.parseInt(at.group(1)), Integer.parseInt(at.group(2))))
        .or(
            () ->
                named()
                    .or(() -> accessing(causes.root(), QueryParser.LOAD, QueryParser.STORE))
                    .or(() -> last(this::isInJob))
                    .map(Latin::position))
        .orElse(null);
  }

  /** The first LOAD or STORE whose path occurs in the text, which has it in its absolute form. */
  Optional<Latin> accessing(String text, Integer... kinds) {
    return listing.statements().stream()
        .filter(
            statement -> statement.nodes(kinds).stream().anyMatch(node -> hasPathOf(node, text)))
        .findFirst();
  }

  private static boolean hasPathOf(Tree node, String text) {
    Tree string = Latin.stringOf(node);
    for (String part : (string == null ? "" : Strings.valueOf(string.getText())).split(",", -1)) {
      String path = part.strip().replaceAll("^\\w+:|^[./]*/|/+$", "").replaceFirst("^/+", "");
      if (!path.isEmpty()
          && Pattern.compile("/" + Pattern.quote(path) + "(?![\\w.-])").matcher(text).find()) {
        return true;
      }
    }
    return false;
  }

  /** The statements that may have called the function, by its class or by a name DEFINEd for it. */
  List<Latin> calling(String function) {
    if (named().isPresent()) {
      return List.of(named().get());
    }
    String simpleName = function.replaceFirst(".*[.$]", "");
    Set<String> names = new HashSet<>(Set.of(simpleName));
    for (Latin statement : listing.statements()) {
      if (isDefine(statement) && statement.mentions().contains(simpleName)) {
        names.addAll(statement.defines());
      }
    }
    boolean asserts = function.equals("org.apache.pig.builtin.Assert");
    List<Latin> callers =
        listing.statements().stream()
            .filter(
                statement ->
                    asserts
                        ? !statement.nodes(QueryParser.ASSERT).isEmpty()
                        : !isDefine(statement)
                            && !Collections.disjoint(statement.mentions(), names))
            .collect(toList());
    List<Latin> inJob = callers.stream().filter(this::isInJob).collect(toList());
    return inJob.isEmpty() ? callers : inJob;
  }

  static String aliasesOf(List<Latin> statements) {
    return statements.stream()
        .flatMap(it -> it.defines().stream())
        .distinct()
        .collect(joining(", "));
  }

  private Optional<Matcher> place() {
    return causes.find(PARSED_AT).or(() -> causes.find(RAN_AT));
  }

  private boolean isInJob(Latin statement) {
    return !Collections.disjoint(statement.defines(), jobAliases);
  }

  private static boolean isDefine(Latin statement) {
    return !statement.nodes(QueryParser.DEFINE).isEmpty();
  }

  private Optional<Latin> last(Predicate<Latin> wanted) {
    return listing.statements().stream().filter(wanted).reduce((earlier, later) -> later);
  }
}
