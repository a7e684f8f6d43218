package org.kettlepig.worker.analysis.diagnosis;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.pig.PigException;
import org.apache.pig.builtin.Assert;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.builtin.StreamingUDF;
import org.apache.pig.parser.QueryParser;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.TransientFailures;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.language.source.NearMatch;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.language.syntax.LineMap;
import org.kettlepig.worker.pigcompat.failures.CauseChain;
import org.kettlepig.worker.spi.StagedPaths;

/** Explains what Pig, Hadoop or a user's function threw, in terms of the user's script. */
public final class FailureExplainer {
  private static final Set<Integer> MISSING_FIELD_CODES = Set.of(1025, 1128);
  private static final Messages MESSAGES = Messages.of(FailureExplainer.class);

  private static final Pattern URL = Pattern.compile("^\\w+://[^\\s/,]+");
  private static final Pattern SCHEME =
      Pattern.compile("No FileSystem for scheme:? \"?([\\w+.-]+)");

  /** The last frame and the exception of the first traceback; later ones only follow from it. */
  private static final Pattern PYTHON =
      Pattern.compile(
          "(?m)^  File \"(?:.*[/\\\\])?(.*)\", line (\\d+).*\\n(?:    (.*)\\n)?(?:  (?!File).*\\n)*+(\\w.*)");

  private static final Pattern MEMORY =
      Pattern.compile(
          "OutOfMemoryError:? ?(.*)|(beyond (?:the '\\w+'|physical|virtual) memory limits?)");
  private static final Pattern STACK = Pattern.compile("\\bStackOverflowError");
  private static final Pattern DISK =
      Pattern.compile(
          "(?i)No space left on device|not enough space on the disk|Disk quota exceeded|DSQuotaExceeded");
  private static final Pattern FUNCTION = Pattern.compile("Could not resolve (\\S+) using imports");
  private static final Pattern CLASS =
      Pattern.compile(
          "(?:ClassNotFoundException|NoClassDefFoundError): (?:Class )?(?!Could not init)([\\w.$/]+)");
  private static final Pattern ALIAS =
      Pattern.compile(
          "(?:Undefined alias: |Unrecognized alias |Unable to find an operator for alias )(\\S+)");
  private static final Pattern FIELD =
      Pattern.compile(
          "Projected field \\[([^]]+)] does not exist(?: in schema: (.*))?\\.|Cannot find field (\\S+) in (.*)");
  private static final Pattern SCALAR = Pattern.compile("Invalid scalar projection: (\\w+)");
  private static final Pattern LARGE_INT =
      Pattern.compile("ParserException: .*For input string: \"(-?\\d{10,})\"");
  private static final Pattern MANY_ROWS =
      Pattern.compile("Scalar has more than one row in the output");
  private static final Pattern NO_FIT =
      Pattern.compile("Could not infer the matching function for (?:[\\w.]*\\.)?(\\w+)");
  private static final Pattern NO_TYPE = Pattern.compile("does not handle type Unknown");
  private static final Pattern NO_INPUT =
      Pattern.compile("Input path does not exist: (.*)|Input Pattern (.*) matches 0 files");
  private static final Pattern OUTPUT_EXISTS =
      Pattern.compile("Output directory (.*) already exists");

  private static final Pattern PARQUET = Pattern.compile("ParquetProblem: (.*) Fix: (.*)");

  private final CauseChain causes;
  private final FixAdvice advice;
  private final LineMap lineMap;
  private final FailureLocator locator;

  private FailureExplainer(
      Throwable thrown,
      FixAdvice advice,
      LineMap lineMap,
      List<CallSite> calls,
      Set<String> jobAliases) {
    this.causes = causesOf(thrown);
    this.advice = advice;
    this.lineMap = lineMap;
    this.locator = new FailureLocator(causes, lineMap, calls, jobAliases);
  }

  public static Diagnosis of(Throwable thrown, FixAdvice advice) {
    return of(thrown, advice, new LineMap());
  }

  /** The line map holds the statements that Pig was given. */
  public static Diagnosis of(Throwable thrown, FixAdvice advice, LineMap lineMap) {
    return ofJob(thrown, advice, lineMap, List.of(), Set.of());
  }

  /**
   * The same for a session that has failed. The session is used to search for the statement, and
   * cannot run anything afterwards.
   */
  public static Diagnosis of(
      Throwable thrown, FixAdvice advice, LineMap lineMap, PigContext context) {
    Diagnosis diagnosis = of(thrown, advice, lineMap);
    if (Failure.within(thrown).isPresent() || statementOf(thrown, lineMap) != null) {
      return diagnosis;
    }
    return new PlanReplay(context, causesOf(thrown), lineMap)
        .firstFailing()
        .map(statement -> diagnosis.at(statement.position()))
        .orElse(diagnosis);
  }

  static Diagnosis ofJob(
      Throwable thrown,
      FixAdvice advice,
      LineMap lineMap,
      List<CallSite> calls,
      Set<String> aliases) {
    return Failure.within(thrown)
        .map(known -> known.position() == null ? atItsUrl(known, thrown, lineMap) : known)
        .orElseGet(
            () ->
                new FailureExplainer(thrown, advice, lineMap, calls, aliases)
                    .explain()
                    .withTraceOf(thrown));
  }

  /** A file system knows its URL, but not which statement has named it. */
  private static Diagnosis atItsUrl(Diagnosis diagnosis, Throwable thrown, LineMap lineMap) {
    Matcher url = URL.matcher(diagnosis.cause());
    return url.find()
        ? new FailureLocator(causesOf(thrown), lineMap, List.of(), Set.of())
            .usingUrl(url.group())
            .map(statement -> diagnosis.at(statement.position()))
            .orElse(diagnosis)
        : diagnosis;
  }

  /** The statement at which Pig's front end has failed, if it says. */
  public static @Nullable LatinStatement statementOf(Throwable thrown, LineMap lineMap) {
    return new FailureLocator(causesOf(thrown), lineMap, List.of(), Set.of())
        .namedByPig()
        .orElse(null);
  }

  /** Whether an alias or a function is undefined, which no data can change. */
  public static boolean isAboutAName(Throwable thrown) {
    CauseChain causes = causesOf(thrown);
    return causes.find(ALIAS).isPresent() || causes.find(FUNCTION).isPresent();
  }

  /** Whether the script names a field that a relation does not have. */
  public static boolean isAboutAField(Throwable thrown) {
    return Throwables.getCausalChain(thrown).stream()
        .anyMatch(
            cause ->
                cause instanceof PigException
                    && MISSING_FIELD_CODES.contains(((PigException) cause).getErrorCode()));
  }

  /** The messages name the outputs, not the folders in which they are staged. */
  static CauseChain causesOf(Throwable thrown) {
    return CauseChain.of(thrown, StagedPaths::unstaged);
  }

  private Diagnosis explain() {
    Diagnosis diagnosis =
        on(MEMORY, this::memory)
            .or(() -> on(DISK, match -> Diagnosis.of(MESSAGES, "disk", causes.root())))
            .or(() -> on(STACK, match -> stack()))
            .or(() -> on(PARQUET, match -> Diagnosis.of(match.group(1)).withFix(match.group(2))))
            .or(() -> on(FUNCTION, match -> function(match.group(1))))
            .or(() -> on(CLASS, match -> missingClass(match.group(1))))
            .or(() -> on(ALIAS, match -> alias(match.group(1))))
            .or(() -> on(FIELD, this::field))
            .or(() -> on(SCALAR, match -> Diagnosis.of(MESSAGES, "scalar", match.group(1))))
            .or(() -> on(LARGE_INT, match -> Diagnosis.of(MESSAGES, "largeInt", match.group(1))))
            .or(() -> on(MANY_ROWS, match -> Diagnosis.of(MESSAGES, "manyRows")))
            .or(() -> on(NO_FIT, match -> Diagnosis.of(MESSAGES, "noFit", match.group(1))))
            .or(() -> on(NO_TYPE, match -> Diagnosis.of(MESSAGES, "noType")))
            .or(() -> on(NO_INPUT, match -> onPath("noInput", QueryParser.LOAD, match)))
            .or(() -> on(OUTPUT_EXISTS, match -> onPath("outputExists", QueryParser.STORE, match)))
            .or(() -> on(SCHEME, match -> scheme(match.group(1))))
            .orElseGet(this::thrownByCode);
    if (diagnosis.position() == null) {
      diagnosis = diagnosis.atOneOf(locator.positionsOf(locator.failedCalls()));
    }
    if (diagnosis.position() == null) {
      diagnosis = diagnosis.at(locator.position());
    }
    return diagnosis.transientIf(TransientFailures.isTransient(causes.toString()));
  }

  private Optional<Diagnosis> on(Pattern message, Function<Matcher, Diagnosis> explanation) {
    return causes.find(message).map(explanation);
  }

  private Diagnosis memory(Matcher match) {
    String detail = match.group(match.group(1) == null ? 2 : 1);
    String where = locator.namedByPig().map(FailureExplainer::inAlias).orElse("");
    return Diagnosis.of(MESSAGES.get("memory", where, detail)).withFix(advice.forOutOfMemory());
  }

  private Diagnosis function(String name) {
    String jars = advice.forMissingClass();
    return Diagnosis.of(MESSAGES.get("function", name))
        .withFix(
            Suggestions.function(name, lineMap)
                .map(near -> MESSAGES.get("function.near", near) + " " + jars)
                .orElse(jars));
  }

  private Diagnosis missingClass(String name) {
    return Diagnosis.of(MESSAGES.get("class", name.replace('/', '.')))
        .withFix(advice.forMissingClass());
  }

  private Diagnosis alias(String name) {
    String fix =
        Suggestions.isDefined(name, lineMap)
            ? MESSAGES.get("alias.later")
            : MESSAGES.get("alias.fix");
    return Diagnosis.of(MESSAGES.get("alias", name))
        .withFix(
            Suggestions.alias(name, lineMap).map(near -> MESSAGES.get("near", near)).orElse(fix));
  }

  private Diagnosis field(Matcher match) {
    int group = match.group(1) == null ? 3 : 1;
    String name = match.group(group);
    String schema = match.group(group + 1);

    List<String> fields = Suggestions.fields(schema == null ? "" : schema);
    if (fields.isEmpty()) {
      return Diagnosis.of(MESSAGES, "field.noSchema", name);
    }
    return NearMatch.of(name, fields)
        .map(near -> Diagnosis.of(MESSAGES.get("field.near", name, near)))
        .orElse(Diagnosis.of(MESSAGES.get("field", name)))
        .withFix(MESSAGES.get("field.fix", String.join(", ", fields)));
  }

  private Diagnosis onPath(String key, int kind, Matcher match) {
    String path = match.group(match.group(1) == null ? 2 : 1).strip();
    return Diagnosis.of(MESSAGES, key, path)
        .at(locator.accessing(path, kind).map(LatinStatement::position).orElse(null));
  }

  private Diagnosis scheme(String scheme) {
    return Diagnosis.of(MESSAGES.get("scheme", scheme))
        .withFix(advice.forUnknownScheme())
        .at(locator.usingUrl(scheme + ":").map(LatinStatement::position).orElse(null));
  }

  private Diagnosis stack() {
    Diagnosis diagnosis = Diagnosis.of(MESSAGES, "stack", Setting.JVM_OPTIONS.label());
    return locator.failedCalls().isEmpty()
        ? diagnosis.atOneOf(locator.positionsOf(locator.functionsInJob()))
        : diagnosis;
  }

  /** Names the loader, storer or function that threw, if one did. */
  private Diagnosis thrownByCode() {
    List<CallSite> calls = locator.failedCalls();
    if (calls.isEmpty() || calls.get(0).type == Assert.class) {
      return Diagnosis.of(causes.root());
    }
    CallSite call = calls.get(0);
    String where = locator.statementOf(call).map(FailureExplainer::inAlias).orElse("");
    Matcher python = call.type == StreamingUDF.class ? causes.find(PYTHON).orElse(null) : null;
    if (python == null) {
      return Diagnosis.of(
          MESSAGES.get("failed." + call.role, call.type.getName(), where, causes.root()));
    }
    String code = Objects.toString(python.group(3), "");
    return Diagnosis.of(
        MESSAGES.get("python", where, python.group(4), python.group(1), python.group(2), code));
  }

  private static String inAlias(LatinStatement statement) {
    String aliases = String.join(", ", statement.defines());
    return aliases.isEmpty() ? "" : MESSAGES.get("inAlias", aliases);
  }
}
