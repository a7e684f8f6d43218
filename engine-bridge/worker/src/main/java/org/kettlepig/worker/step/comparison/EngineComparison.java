package org.kettlepig.worker.step.comparison;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterators;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.pig.PigWarning;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Compared;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Event;
import org.kettlepig.events.Failure;
import org.kettlepig.settings.Secrets;
import org.kettlepig.text.Messages;

/**
 * Compares a trial on the local engine with one on Pig's own. It allows for the differences that
 * {@code docs/local-engine.md} lists, each only where the plan has its cause.
 */
public final class EngineComparison {
  private static final Messages MESSAGES = Messages.of(EngineComparison.class);

  private final File stock;
  private final File ours;
  private final Secrets secrets;

  /** Takes the folders of the two trials. */
  public EngineComparison(File stock, File ours, Secrets secrets) {
    this.stock = stock;
    this.ours = ours;
    this.secrets = secrets;
  }

  public void report(Consumer<Event> events) throws IOException {
    TrialRecord expected = TrialRecord.read(stock);
    TrialRecord actual = TrialRecord.read(ours);
    if (!namesOf(expected).equals(namesOf(actual))) {
      throw new Failure(Diagnosis.of(MESSAGES.get("outputs", namesOf(expected), namesOf(actual))));
    }
    for (RecordedOutput output : actual.outputs()) {
      events.accept(
          output.isFromPigsEngine()
              ? Compared.skipped(output.name(), MESSAGES.get("fallback"))
              : compare(output));
    }
    reportWarnings(expected, actual, events);
  }

  private static List<String> namesOf(TrialRecord trial) {
    return trial.outputs().stream().map(RecordedOutput::name).collect(toList());
  }

  private Compared compare(RecordedOutput output) throws IOException {
    OutputTraits traits = output.traits();
    RowOrder order = traits.order();
    RowDiff.Source expected = () -> output.rowsIn(stock);
    RowDiff.Source actual = () -> output.rowsIn(ours);
    List<String> differences = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    RowDiff all = new RowDiff(expected, actual, traits.hasSums());
    RowDiff rows = all;
    if (!order.keys().isEmpty()) {
      OrderDiff keys = new OrderDiff(expected, actual, order::keyOf, traits.hasSums());
      Tuple cut = order.hasAllKeys() ? keys.lastKeyOf(order.limit()) : null;
      if (cut != null && !all.matches()) {
        rows =
            new RowDiff(
                before(cut, expected, traits), before(cut, actual, traits), traits.hasSums());
        notes.add(MESSAGES.get("allowed.limit"));
      }
      if (!keys.matches() && keys.hasNan() && order.cause() == RowOrder.Cause.SORT) {
        notes.add(MESSAGES.get("allowed.nan"));
      } else if (rows.matches()) {
        differences.addAll(keys.describe("engines.order", secrets));
      }
    } else if (order.cause() == RowOrder.Cause.SORT) {
      notes.add(MESSAGES.get("order.unknown"));
    }
    differences.addAll(rows.describe("engines.left", "engines.right", secrets));
    if (all.matches() && !all.isIdentical()) {
      notes.add(MESSAGES.get("allowed.sums"));
    }
    if (differences.isEmpty() && output.filesIn(stock).exists()) {
      differences.addAll(files(output, all.isIdentical()));
    }
    return Compared.of(output.name(), all.rightRows(), differences, notes);
  }

  /** Leaves out the rows with the key at which a LIMIT ends, since it may keep any of those. */
  private static RowDiff.Source before(Tuple cut, RowDiff.Source rows, OutputTraits traits) {
    return () ->
        Iterators.filter(
            rows.open(),
            row ->
                RowForm.NEAR.compare(RowForm.of(traits.order().keyOf(row), traits.hasSums()), cut)
                    != 0);
  }

  /** The names of the storer's files and, where the same rows must give the same text, that too. */
  private List<String> files(RecordedOutput output, boolean identicalRows) throws IOException {
    List<String> expected = namesIn(output.filesIn(stock));
    List<String> actual = namesIn(output.filesIn(ours));
    if (!expected.equals(actual)) {
      boolean fewerMapFiles =
          output.traits().hasShuffle()
              && !actual.isEmpty()
              && expected.containsAll(actual)
              && expected.stream().allMatch(name -> name.startsWith("part-m-"));
      return fewerMapFiles || output.traits().hasCross()
          ? List.of()
          : List.of(MESSAGES.get("engines.files"), "- " + shown(expected), "+ " + shown(actual));
    }
    boolean compressed = actual.stream().anyMatch(name -> new File(name).getName().contains("."));
    if (!identicalRows || !output.isText() || compressed || hasBagsOrMaps(output)) {
      return List.of();
    }
    return new RowDiff(
            () -> linesOf(output.filesIn(stock), expected),
            () -> linesOf(output.filesIn(ours), actual),
            false)
        .describe("lines.left", "lines.right", secrets);
  }

  private static String shown(List<String> names) {
    return StringUtils.abbreviate(String.join(" ", names), 500);
  }

  private boolean hasBagsOrMaps(RecordedOutput output) throws IOException {
    return Iterators.any(output.rowsIn(ours), EngineComparison::hasBagOrMap);
  }

  private static boolean hasBagOrMap(@Nullable Object value) {
    return value instanceof Tuple
        ? ((Tuple) value).getAll().stream().anyMatch(EngineComparison::hasBagOrMap)
        : value instanceof DataBag || value instanceof Map;
  }

  private static List<String> namesIn(File folder) throws IOException {
    if (!folder.exists()) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(folder.toPath())) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> folder.toPath().relativize(file).toString().replace(File.separatorChar, '/'))
          .filter(name -> !name.matches("(?s)(.*/)?[._].*"))
          .sorted()
          .collect(toList());
    }
  }

  private static Iterator<Tuple> linesOf(File folder, List<String> names) {
    return Iterators.concat(
        Iterators.transform(names.iterator(), name -> linesOf(new File(folder, name))));
  }

  /** Each line's bytes. The file is closed after the last one. */
  private static Iterator<Tuple> linesOf(File file) {
    try {
      return Iterators.transform(
          FileUtils.lineIterator(file, ISO_8859_1.name()),
          line ->
              TupleFactory.getInstance().newTuple(new DataByteArray(line.getBytes(ISO_8859_1))));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void reportWarnings(
      TrialRecord expected, TrialRecord actual, Consumer<Event> events) {
    Set<String> kinds = new TreeSet<>(expected.warnings().keySet());
    kinds.addAll(actual.warnings().keySet());
    if (actual.outputs().stream().anyMatch(output -> output.traits().sortsWithoutSchema())) {
      kinds.remove(PigWarning.ACCESSING_NON_EXISTENT_FIELD.name());
    }
    List<String> differences = new ArrayList<>();
    for (String kind : kinds) {
      long onStock = expected.warnings().getOrDefault(kind, 0L);
      long onOurs = actual.warnings().getOrDefault(kind, 0L);
      if (onStock != onOurs) {
        differences.add(MESSAGES.get("warnings.count", kind, onStock, onOurs));
      }
    }
    if (!differences.isEmpty()) {
      events.accept(Compared.of(MESSAGES.get("warnings"), 0, differences, List.of()));
    }
  }
}
