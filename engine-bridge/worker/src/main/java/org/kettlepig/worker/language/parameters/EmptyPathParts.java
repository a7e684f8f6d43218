package org.kettlepig.worker.language.parameters;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.language.source.SourceText;

/**
 * Finds the parts of a path that a value has left without a name. With an empty {@code day}, {@code
 * sales/$day} is the folder of all days; {@code out$x} with an empty {@code x} is still a name.
 */
public final class EmptyPathParts {
  private static final Messages MESSAGES = Messages.of(EmptyPathParts.class);
  private static final Pattern NO_NAME = Pattern.compile("(\\w+:)?[\\h\\v.*?]*");
  private static final Pattern NO_FURTHER_NAME = Pattern.compile("[\\h\\v.*?/\\\\]*");
  private static final Pattern LAST_DOTS = Pattern.compile("(?s)(?:.*/)?(\\.\\.?)[/*]*");

  private EmptyPathParts() {}

  /** Whether an empty, blank, dot or slash value is a whole part, or widens a wildcard. */
  public static boolean occurIn(SourceText path) {
    int start = 0;
    for (int end = 0; end <= path.length(); end++) {
      if (end == path.length() || isSeparator(path.charAt(end))) {
        if (isEmptyPart(path, start, end)) {
          return true;
        }
        start = end + 1;
      }
    }
    return path.has(SourceText.FROM_EMPTY_PART);
  }

  /**
   * Like {@link #occurIn}, for a path that is certain to be removed. Such a path also must not end
   * in dots that came from a value.
   */
  public static boolean occurInRemoved(SourceText path) {
    Matcher dots = LAST_DOTS.matcher(path.toString());
    return occurIn(path) || (dots.matches() && path.is(dots.start(1), SourceText.FILLED));
  }

  public static Diagnosis refusalOf(SourceText path) {
    return Diagnosis.of(MESSAGES, "emptyPath", path.shown());
  }

  static boolean isSeparator(char c) {
    return c == '/' || c == '\\';
  }

  /** A separator that came from a value counts towards the part that it ends. */
  private static boolean isEmptyPart(SourceText path, int start, int end) {
    String text = path.toString();
    boolean empty = false;
    boolean nameless = false;
    for (int i = start; i <= end; i++) {
      if (path.hasEmptyAt(i) && widensPattern(text, i)) {
        return true;
      }
      empty |= path.hasEmptyAt(i);
      nameless |= i < path.length() && path.is(i, SourceText.NAMELESS);
    }
    if (!(empty || nameless) || !NO_NAME.matcher(text).region(start, end).matches()) {
      return false;
    }
    String part = text.substring(start, end);
    if (nameless && part.matches("[./]*") && startsPath(path, start)) {
      // A path may start with ".", "../.." or "/", as long as a name follows.
      return (empty && part.isEmpty())
          || NO_FURTHER_NAME.matcher(text).region(end, text.length()).matches();
    }
    return true;
  }

  private static boolean startsPath(SourceText path, int index) {
    return path.endOfRun(0, SourceText.NAMELESS, true) >= index;
  }

  /** As in {@code day=$day*} and <code>{$a,$b}</code>. */
  private static boolean widensPattern(String text, int index) {
    char before = index == 0 ? '/' : text.charAt(index - 1);
    char after = index == text.length() ? '/' : text.charAt(index);
    return before == '*'
        || after == '*'
        || ((before == '{' || before == ',')
            && (after == ',' || after == '}')
            && text.lastIndexOf('{', index) >= 0);
  }
}
