package org.kettlepig.worker.language.syntax;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.MismatchedTokenException;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.apache.pig.parser.QueryParser;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.text.Messages;
import org.kettlepig.text.PigKeywords;
import org.kettlepig.worker.language.source.NearMatch;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.pigcompat.parser.SyntaxTree;

/** Turns an error of Pig's parser into the mistake that the user probably made. */
final class SyntaxErrors {
  private static final Messages MESSAGES = Messages.of(SyntaxErrors.class);

  /**
   * The keywords as scripts usually spell them. Short ones are left out, since any short name would
   * be a near match.
   */
  private static final List<String> KEYWORDS =
      Stream.concat(
              PigKeywords.LATIN.stream()
                  .filter(word -> word.length() > 3)
                  .map(word -> word.toUpperCase(Locale.ROOT)),
              PigKeywords.TYPES.stream())
          .collect(Collectors.toList());

  /** What other languages call Pig's types and clauses. */
  private static final Map<String, String> WORDS_OF_OTHER_LANGUAGES =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "string=chararray varchar=chararray text=chararray integer=int bigint=long"
                  + " bool=boolean date=datetime timestamp=datetime where=BY like=MATCHES");

  private static final Map<String, String> OPERATORS = Map.of("<>", "!=", "&&", "AND", "||", "OR");
  private static final List<String> OFTEN_MISSING = List.of(")", "GENERATE", "BY", ",", "AS", ";");

  private static final Map<Integer, String> EXPECTED =
      Map.of(
          QueryParser.RIGHT_PAREN,
          ")",
          QueryParser.LEFT_PAREN,
          "(",
          QueryParser.BY,
          "BY",
          QueryParser.INTO,
          "INTO",
          QueryParser.RIGHT_BRACKET,
          "]",
          QueryParser.COLON,
          ":");

  private static final Pattern NEW_LINE = Pattern.compile("\\s*\\n\\s*(?=\\S)");
  private static final Pattern STATEMENT_START =
      Pattern.compile(
          "(?i)\\w+\\s*=(?!=)|(store|split|define|import|assert|dump|describe|explain|illustrate"
              + "|register|set|rmf?|fs|sh|exec|run)\\s");

  private final LatinStatement latin;
  private final String text;
  private final List<CommonToken> tokens;
  private final RecognitionException error;
  private final @Nullable CommonToken errorToken;

  private SyntaxErrors(LatinStatement latin, SyntaxTree parse) {
    this.latin = latin;
    this.text = latin.text().toString();
    this.tokens = parse.tokens();
    this.error = Objects.requireNonNull(parse.error());
    this.errorToken = parse.errorToken();
  }

  static Diagnosis explain(LatinStatement latin, SyntaxTree parse) {
    return new SyntaxErrors(latin, parse).explain();
  }

  private Diagnosis explain() {
    for (CommonToken token : tokens) {
      if (token.getType() == QueryParser.MULTILINE_QUOTEDSTRING && token.getText().contains(";")) {
        return mistake("unclosed.string", token.getStartIndex());
      }
    }
    int end = missingSemicolon();
    if (end > 0) {
      return Diagnosis.of(MESSAGES, "semicolon")
          .at(latin.file().positionAt(latin.text().originAt(end - 1) + 1));
    }
    if (errorToken == null) {
      int index = Math.min(error.index, text.length() - 1);
      return operator(index).orElseGet(() -> unexpected(index, 1));
    }
    if (errorToken.getType() == Token.EOF) {
      return mistake("unfinished", text.stripTrailing().length());
    }
    int at = tokens.indexOf(errorToken);
    Diagnosis plain = unexpected(errorToken).withFix(expectedToken());
    return operator(errorToken.getStartIndex())
        .or(() -> misspelling(at))
        .or(() -> command(at))
        .or(() -> missingWord(at))
        .orElse(plain);
  }

  /** The end of the first line at which a semicolon would complete the statement, or 0. */
  private int missingSemicolon() {
    Matcher line = NEW_LINE.matcher(text);
    while (line.find()) {
      if (STATEMENT_START.matcher(text).region(line.end(), text.length()).lookingAt()
          && completes(line.start())) {
        return line.start();
      }
    }
    int end = text.stripTrailing().length();
    return !text.endsWith(";") && completes(end) ? end : 0;
  }

  private boolean completes(int end) {
    return SyntaxTree.of(text.substring(0, end) + ";").tree() != null;
  }

  private Diagnosis unexpected(int index, int length) {
    SourceText found = latin.text().slice(index, index + Math.min(length, 60));
    String key = latin.text().is(index, SourceText.FILLED) ? "unexpected.filled" : "unexpected";
    return Diagnosis.of(MESSAGES.get(key, found.shown())).at(latin.positionAt(index));
  }

  private Diagnosis unexpected(CommonToken token) {
    return unexpected(token.getStartIndex(), token.getText().length());
  }

  private Optional<Diagnosis> operator(int index) {
    for (int start = Math.max(0, index - 1);
        start <= index && start + 2 <= text.length();
        start++) {
      String written = text.substring(start, start + 2);
      if (OPERATORS.containsKey(written)) {
        return Optional.of(
            unexpected(start, 2).withFix(MESSAGES.get("near", OPERATORS.get(written), written)));
      }
    }
    return Optional.empty();
  }

  private Optional<Diagnosis> missingWord(int at) {
    CommonToken token = tokens.get(at);
    String before = text.substring(0, token.getStartIndex());
    return OFTEN_MISSING.stream()
        .filter(
            word ->
                SyntaxTree.of(before + word + " " + text.substring(before.length())).tree() != null)
        .findFirst()
        .map(word -> unexpected(token).withFix(MESSAGES.get("expected", word)));
  }

  private Optional<Diagnosis> command(int at) {
    CommonToken first = tokens.get(0);
    return NearMatch.of(first.getText(), CommandType.words())
        .filter(command -> at <= 1)
        .map(command -> unexpected(first).withFix(MESSAGES.get("near", command, first.getText())));
  }

  private @Nullable String expectedToken() {
    int expected =
        error instanceof MismatchedTokenException
            ? ((MismatchedTokenException) error).expecting
            : 0;
    if (expected == QueryParser.QUOTEDSTRING) {
      return MESSAGES.get("expected.string");
    }
    return EXPECTED.containsKey(expected) ? MESSAGES.get("expected", EXPECTED.get(expected)) : null;
  }

  /**
   * Tries common corrections on the tokens around the error, and suggests the one that fixes it.
   */
  private Optional<Diagnosis> misspelling(int at) {
    List<CommonToken> suspects = new ArrayList<>();
    for (int i : new int[] {at, at - 1, at + 1, at - 2}) {
      if (i >= 0
          && i < tokens.size()
          && !latin.text().is(tokens.get(i).getStartIndex(), SourceText.SECRET)) {
        suspects.add(tokens.get(i));
      }
    }
    for (CommonToken suspect : suspects) {
      String word = suspect.getText();
      String meant =
          word.equals("=")
              ? "=="
              : WORDS_OF_OTHER_LANGUAGES.getOrDefault(
                  word.toLowerCase(Locale.ROOT), NearMatch.of(word, KEYWORDS).orElse(word));
      if (!meant.equalsIgnoreCase(word) && fixesError(suspect, meant, at)) {
        return Optional.of(unexpected(suspect).withFix(MESSAGES.get("near", meant, word)));
      }
    }
    for (CommonToken suspect : suspects) {
      String word = suspect.getText();
      if (suspect.getType() != QueryParser.IDENTIFIER
          && word.matches("[a-zA-Z]+")
          && replaced(suspect, word + "_").tree() != null) {
        return Optional.of(unexpected(suspect).withFix(MESSAGES.get("reserved", word)));
      }
    }
    return Optional.empty();
  }

  /** Whether the word gets the parser past the error; the statement may have another further on. */
  private boolean fixesError(CommonToken token, String word, int errorAt) {
    SyntaxTree parse = replaced(token, word);
    return parse.tree() != null
        || (token.getType() == QueryParser.IDENTIFIER
            && parse.tokens().indexOf(parse.errorToken()) > errorAt);
  }

  /** The statement with this word in place of the token, and of its later uses. */
  private SyntaxTree replaced(CommonToken token, String word) {
    String after = text.substring(token.getStopIndex() + 1);
    if (token.getText().matches("\\w+")) {
      after = after.replaceAll("\\b" + token.getText() + "\\b", word);
    }
    return SyntaxTree.of(text.substring(0, token.getStartIndex()) + word + after);
  }

  private Diagnosis mistake(String key, int index) {
    return Diagnosis.of(MESSAGES, key).at(latin.positionAt(index));
  }
}
