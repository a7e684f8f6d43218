package org.kettlepig.worker.step.comparison;

import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.InternalSortedBag;
import org.apache.pig.data.Tuple;
import org.kettlepig.settings.Secrets;
import org.kettlepig.text.Messages;

/** The rows that only one of two sides has, in any order. Neither side needs to fit in memory. */
final class RowDiff {
  private static final Messages MESSAGES = Messages.of(RowDiff.class);

  /** The share of the heap in which both sides are sorted. */
  private static final float SORT_MEMORY = 0.2f;

  private static final int KEPT_ROWS = 1000;
  private static final int KEPT_CHARACTERS = 4 << 20;
  private static final int SHOWN_ROWS = 10;
  private static final int SHOWN_CHARACTERS = 500;

  private final Side left = new Side();
  private final Side right = new Side();
  private final boolean identical;

  /** Rows that can be read more than once. */
  interface Source {
    Iterator<Tuple> open() throws IOException;
  }

  private static final class Side {
    private final List<Tuple> kept = new ArrayList<>();
    private long keptCharacters;
    private long rows;
    private long unmatched;

    /** Counts the rows, and returns a checksum that does not depend on their order. */
    long scan(Iterator<Tuple> all) {
      long sum = 0;
      for (; all.hasNext(); rows++) {
        String text = RowForm.textOf(RowForm.of(all.next(), false));
        sum += Hashing.murmur3_128().hashUnencodedChars(text).asLong();
      }
      return sum;
    }

    void addUnmatched(Tuple form) {
      unmatched++;
      if (kept.size() < KEPT_ROWS && keptCharacters < KEPT_CHARACTERS) {
        kept.add(form);
        keptCharacters += RowForm.textOf(form).length();
      }
    }
  }

  /** If tolerant, floats and doubles may differ in their last digits. */
  RowDiff(Source one, Source other, boolean tolerant) throws IOException {
    identical = left.scan(one.open()) == right.scan(other.open()) && left.rows == right.rows;
    if (!identical) {
      DataBag first = sorted(one, tolerant);
      DataBag second = sorted(other, tolerant);
      merge(
          Iterators.peekingIterator(first.iterator()),
          Iterators.peekingIterator(second.iterator()));
      matchKeptRows();
      // Removes their files.
      first.clear();
      second.clear();
    }
  }

  /** Whether the rows are the same to the last digit. */
  boolean isIdentical() {
    return identical;
  }

  boolean matches() {
    return left.unmatched == 0 && right.unmatched == 0;
  }

  long rightRows() {
    return right.rows;
  }

  /** The first unmatched rows of each side, under the messages with these keys. */
  List<String> describe(String leftKey, String rightKey, Secrets secrets) {
    List<String> lines = new ArrayList<>();
    describe(left, leftKey, "- ", secrets, lines);
    describe(right, rightKey, "+ ", secrets, lines);
    return lines;
  }

  /** Secrets are masked first, since a part of one would not be recognised. */
  static String show(Tuple row, Secrets secrets) {
    String text = secrets.mask(RowForm.show(row));
    return Pattern.compile("[\\p{Cc}\\p{Cf}\\u00A0]")
        .matcher(StringUtils.abbreviate(text, SHOWN_CHARACTERS))
        .replaceAll(found -> String.format("<U+%04X>", found.group().codePointAt(0)));
  }

  private static void describe(
      Side side, String key, String sign, Secrets secrets, List<String> lines) {
    if (side.unmatched > 0) {
      lines.add(MESSAGES.get(key, side.unmatched, side.rows));
      List<Tuple> shown = side.kept.subList(0, Math.min(SHOWN_ROWS, side.kept.size()));
      shown.forEach(form -> lines.add(sign + show(RowForm.rowOf(form), secrets)));
      if (side.unmatched > shown.size()) {
        lines.add(sign + MESSAGES.get("more", side.unmatched - shown.size()));
      }
    }
  }

  private static DataBag sorted(Source source, boolean tolerant) throws IOException {
    DataBag bag = new InternalSortedBag(2, SORT_MEMORY, RowForm.EXACT);
    source.open().forEachRemaining(row -> bag.add(RowForm.of(row, tolerant)));
    return bag;
  }

  private void merge(PeekingIterator<Tuple> one, PeekingIterator<Tuple> other) {
    while (one.hasNext() && other.hasNext()) {
      int order = RowForm.NEAR.compare(one.peek(), other.peek());
      if (order < 0) {
        left.addUnmatched(Objects.requireNonNull(one.next()));
      } else if (order > 0) {
        right.addUnmatched(Objects.requireNonNull(other.next()));
      } else {
        one.next();
        other.next();
      }
    }
    one.forEachRemaining(left::addUnmatched);
    other.forEachRemaining(right::addUnmatched);
  }

  /** Rows whose first number differs in its last digits can be sorted differently on each side. */
  private void matchKeptRows() {
    for (Iterator<Tuple> forms = left.kept.iterator(); forms.hasNext(); ) {
      Tuple form = forms.next();
      int match = Iterables.indexOf(right.kept, other -> RowForm.NEAR.compare(form, other) == 0);
      if (match >= 0) {
        forms.remove();
        right.kept.remove(match);
        left.unmatched--;
        right.unmatched--;
      }
    }
  }
}
