package org.kettlepig.benchmarks.local;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.kettlepig.benchmarks.Timing;

/** The contenders' results on some tasks. */
final class Table {
  final String title;
  final List<Contender> contenders;
  final Map<String, Map<Contender, Timing>> rows = new LinkedHashMap<>();

  Table(String title, List<Contender> contenders) {
    this.title = title;
    this.contenders = contenders;
  }

  String markdown() {
    List<Contender> rivals =
        contenders.stream()
            .filter(rival -> rival != Contender.OURS && contenders.contains(Contender.OURS))
            .collect(toList());
    List<String> head = new ArrayList<>(List.of(""));
    contenders.forEach(contender -> head.add(contender.title));
    rivals.forEach(rival -> head.add("Speed against " + rival.title));
    StringBuilder text = new StringBuilder("### " + title + "\n\n" + line(head));
    text.append("|---").append("|--:".repeat(head.size() - 1)).append("|\n");
    rows.forEach(
        (name, results) -> {
          List<String> cells = new ArrayList<>(List.of(name));
          contenders.forEach(contender -> cells.add(cost(results, contender)));
          rivals.forEach(rival -> cells.add(times(speed(results, rival))));
          text.append(line(cells));
        });
    if (rows.size() > 1 && !rivals.isEmpty()) {
      List<String> cells = new ArrayList<>(List.of("**Geometric mean**"));
      cells.addAll(Collections.nCopies(contenders.size(), ""));
      rivals.forEach(rival -> cells.add("**" + times(meanSpeed(rival)) + "**"));
      text.append(line(cells));
    }
    return text.toString();
  }

  /** Empty if the rival failed at any task. */
  OptionalDouble meanSpeed(Contender rival) {
    double logs =
        rows.values().stream()
            .mapToDouble(results -> Math.log(speed(results, rival).orElse(Double.NaN)))
            .sum();
    return Double.isNaN(logs)
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.exp(logs / rows.size()));
  }

  private static OptionalDouble speed(Map<Contender, Timing> results, Contender rival) {
    Timing ours = results.get(Contender.OURS);
    Timing theirs = results.get(rival);
    return ours != null && theirs != null && theirs.succeeded()
        ? OptionalDouble.of(theirs.seconds() / ours.seconds())
        : OptionalDouble.empty();
  }

  private static String cost(Map<Contender, Timing> results, Contender contender) {
    Timing timing = results.get(contender);
    if (timing == null) {
      return "";
    }
    String form = timing.succeeded() ? "%.2f s, %,d MB" : "failed after %.0f s";
    return String.format(Locale.ROOT, form, timing.seconds(), timing.peakBytes() >> 20);
  }

  private static String times(OptionalDouble ratio) {
    return ratio.isPresent() ? String.format(Locale.ROOT, "%.2f×", ratio.getAsDouble()) : "–";
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}
