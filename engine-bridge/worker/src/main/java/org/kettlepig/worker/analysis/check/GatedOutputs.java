package org.kettlepig.worker.analysis.check;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Finding;
import org.kettlepig.events.Finding.Severity;
import org.kettlepig.events.Rows;
import org.kettlepig.settings.GateColumn;
import org.kettlepig.settings.OutputGate;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;

/** Collects a script's outputs, to find the data gates that would have nothing to check. */
final class GatedOutputs {
  private static final Messages MESSAGES = Messages.of(GatedOutputs.class);

  private final Settings settings;
  private final List<Output> outputs = new ArrayList<>();

  GatedOutputs(Settings settings) {
    this.settings = settings;
  }

  /** The location is null if only a run knows it. */
  void addStore(String alias, @Nullable String location) {
    addStore(alias, location, location);
  }

  /** For an output that the log calls by another name, which has no password. */
  void addStore(String alias, @Nullable String location, @Nullable String shown) {
    outputs.add(new Output(alias, location, shown));
  }

  /** A DUMP is an output only where it sets the result rows. */
  void addDump(String alias) {
    if (settings.get(Setting.DUMP_TO_ROWS)) {
      outputs.add(new Output(alias, "", ""));
    }
  }

  int size() {
    return outputs.size();
  }

  /** Forgets the outputs of a script that is only explained. */
  void keepFirst(int count) {
    outputs.subList(count, outputs.size()).clear();
  }

  /**
   * Finds each gate without an output.
   *
   * @param incomplete whether the script may have outputs that were not added
   */
  List<Finding> findings(boolean incomplete) {
    List<Finding> findings = new ArrayList<>();
    String table = Setting.OUTPUT_GATES.label();
    boolean uncertain = incomplete || outputs.stream().anyMatch(output -> output.location == null);
    for (OutputGate gate : settings.get(Setting.OUTPUT_GATES)) {
      if (outputs.stream().noneMatch(output -> output.has(gate))) {
        Diagnosis unmatched =
            uncertain
                ? Diagnosis.of(MESSAGES.get("gate.later", table, gate.output()))
                : Diagnosis.of(MESSAGES.get("gate.unmatched", table, gate.output()))
                    .withFix(choices());
        findings.add(Finding.of(uncertain ? Severity.NOT_CHECKED : Severity.ERROR, unmatched));
      } else if (gate.limit(GateColumn.MAX_PERCENT).isPresent()
          && outputs.stream().anyMatch(output -> output.has(gate) && output.isDump())) {
        findings.add(error("gate.dumpShare", GateColumn.MAX_PERCENT.label(), gate.output()));
      }
    }
    if (!incomplete && lacksRequiredRows()) {
      findings.add(error("gate.noDump", Setting.DUMP_TO_ROWS.label(), Setting.MIN_RECORDS.label()));
    }
    return findings;
  }

  private boolean lacksRequiredRows() {
    return settings.get(Setting.DUMP_TO_ROWS)
        && settings.number(Setting.MIN_RECORDS).orElse(0) > 0
        && outputs.stream().noneMatch(Output::maySetResultRows);
  }

  private String choices() {
    return outputs.isEmpty()
        ? MESSAGES.get("gate.unmatched.none")
        : MESSAGES.get(
            "gate.unmatched.fix",
            outputs.stream().map(Output::toString).distinct().collect(joining(", ")));
  }

  private static Finding error(String key, Object... arguments) {
    return Finding.of(Severity.ERROR, Diagnosis.of(MESSAGES, key, arguments));
  }

  private static final class Output {
    final String alias;

    /** Empty for a DUMP, and null if only a run knows it. */
    final @Nullable String location;

    final @Nullable String shown;

    Output(String alias, @Nullable String location, @Nullable String shown) {
      this.shown = shown;
      this.alias = alias;
      this.location = location;
    }

    boolean has(OutputGate gate) {
      return gate.names(alias, Objects.toString(location, ""))
          || gate.names(alias, Objects.toString(shown, ""));
    }

    boolean isDump() {
      return "".equals(location);
    }

    boolean maySetResultRows() {
      return location == null || isDump() || location.equals(Rows.LOCATION);
    }

    @Override
    public String toString() {
      return isDump() ? alias : (alias + " (" + shown + ")").strip();
    }
  }
}
