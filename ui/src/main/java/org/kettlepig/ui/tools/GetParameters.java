package org.kettlepig.ui.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.kettlepig.events.UsedParameter;
import org.kettlepig.request.Task;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.fields.RowsField;
import org.kettlepig.ui.look.Ink;

/** Fills the parameter table from the script, without changing what the script would get. */
public final class GetParameters {
  private static final Messages MESSAGES = Messages.of(GetParameters.class);

  /** Made by a command or from other parameters; in the table that would be mere text. */
  private static final Pattern COMPUTED = Pattern.compile("^`|\\$|%%");

  /** Escapes and quotes keep Pig's meaning only in a value that is typed in quotes. */
  private static final Pattern ESCAPED = Pattern.compile("\\\\|^[\"']");

  private GetParameters() {}

  public static void into(RowsField table, Questions questions, Errands errands) {
    questions.ask(
        Task.PARAMETERS,
        null,
        answer ->
            answer
                .failure()
                .ifPresentOrElse(errands::complain, () -> fill(table, answer, errands)));
  }

  private static void fill(RowsField table, Answer answer, Errands errands) {
    List<NamedValue> rows = new ArrayList<>();
    List<String> computed = new ArrayList<>();
    for (UsedParameter used : answer.all(UsedParameter.class)) {
      if (table.has(used.name()) || answer.isFilledByVariable(used.name())) {
        continue;
      }
      String value = Objects.toString(used.defaultValue(), "");
      if (COMPUTED.matcher(value).find()) {
        computed.add(used.name());
      } else {
        rows.add(NamedValue.of(used.name(), ESCAPED.matcher(value).find() ? quoted(value) : value));
      }
    }
    rows.forEach(table::add);
    String added =
        rows.isEmpty()
            ? MESSAGES.get("parameters.none")
            : MESSAGES.count("parameters.added", rows.size());
    errands.say(
        Ink.GOOD,
        computed.isEmpty()
            ? added
            : MESSAGES.get("parameters.computed", added, String.join(", ", computed)));
  }

  private static String quoted(String value) {
    return "'" + value.replaceAll("(?<!\\\\)'", "\\\\'") + "'";
  }
}
