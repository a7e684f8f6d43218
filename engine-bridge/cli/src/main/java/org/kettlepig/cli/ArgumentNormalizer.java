package org.kettlepig.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Rewrites the forms of arguments that {@code pig} accepts and picocli does not. */
final class ArgumentNormalizer {
  private ArgumentNormalizer() {}

  /** Takes the result of {@link #withCommand}. */
  static String[] normalise(List<String> arguments, CommandLine parser) {
    List<String> words = new ArrayList<>();
    CommandSpec command = parser.getCommandSpec();
    for (int i = 0; i < arguments.size(); i++) {
      String word = withOneDash(arguments.get(i), command);
      OptionSpec option = command.optionsMap().get(word);
      if (word.equals("--")) {
        words.addAll(arguments.subList(i, arguments.size()));
        break;
      } else if (option != null && option.longestName().equals("-execute")) {
        int end = endOfStatements(arguments, i + 1);
        words.add(word);
        if (end > i + 1) {
          words.add(String.join(" ", arguments.subList(i + 1, end)));
        }
        i = end - 1;
      } else if (option != null && option.arity().min() > 0 && i + 1 < arguments.size()) {
        words.add(word);
        words.add(arguments.get(++i));
      } else if (word.matches("(?s)-D.+")) {
        words.add("-D");
        words.add(word.substring(2));
      } else {
        words.add(word);
        CommandLine subcommand = command.subcommands().get(word);
        command = subcommand == null ? command : subcommand.getCommandSpec();
      }
    }
    return words.toArray(new String[0]);
  }

  /**
   * Adds {@code run}, so that {@code kettle-pig} can stand in for {@code pig} in a shell script.
   */
  static List<String> withCommand(List<String> arguments) {
    String first = arguments.isEmpty() ? "" : arguments.get(0);
    List<String> words = new ArrayList<>(arguments);
    if (first.startsWith("-") ? !isCommonOption(first) : first.endsWith(".pig")) {
      words.add(0, "run");
    }
    return words;
  }

  private static boolean isCommonOption(String word) {
    CommandSpec top = OptionSpecs.command("");
    return top.optionsMap().containsKey(withOneDash(word, top));
  }

  /** Pig takes {@code --param} as well as {@code -param}. */
  private static String withOneDash(String word, CommandSpec command) {
    return word.startsWith("--") && command.optionsMap().containsKey(word.substring(1))
        ? word.substring(1)
        : word;
  }

  /**
   * Unquoted statements, as in {@code -e fs -ls /}, take all remaining arguments. Options may
   * follow quoted ones.
   */
  private static int endOfStatements(List<String> arguments, int start) {
    int end = start;
    boolean quoted = start < arguments.size() && arguments.get(start).matches("(?s).*\\s.*");
    while (end < arguments.size()
        && !(quoted && end > start && arguments.get(end).startsWith("-"))) {
      end++;
    }
    return end;
  }
}
