package org.kettlepig.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.kettlepig.engine.format.CsvOptions.QUOTE;

import java.io.Closeable;
import java.io.IOException;
import java.util.Properties;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.impl.util.UDFContext;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.plan.PhysicalPlans;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.task.Subtask;

/** Reads CSVExcelStorage's lines if each field is either free of quotes or properly quoted. */
public final class CsvFormat implements DirectFormat {
  /** The loader reads a line that has more. */
  private static final int MAX_FIELDS = 1 << 12;

  private final POLoad load;
  private final CsvOptions options;
  private final TextFiles files;

  /** The fields that Pig's optimiser has kept, or null for all. */
  private final boolean @Nullable [] required;

  public CsvFormat(POLoad load, CsvOptions options, TextFiles files) throws IOException {
    this.load = load;
    this.options = options;
    this.files = files;
    Properties properties =
        UDFContext.getUDFContext().getUDFProperties(PhysicalPlans.loaderClass(load));
    required =
        (boolean[]) ObjectSerializer.deserialize(properties.getProperty(load.getSignature()));
  }

  @Override
  public boolean isDivisible(int split) {
    return !options.multiline && !hasHeader(split);
  }

  private boolean hasHeader(int split) {
    return options.skipsHeader && split == 0;
  }

  @Override
  public BatchReader newReader(int split, Subtask subtask) {
    return new Reader(hasHeader(split), subtask);
  }

  private final class Reader extends LineReader {
    private final boolean hasHeader;
    private @Nullable String header;
    private boolean skippedHeader;

    /** Whether a kept field of this line has doubled quotes. */
    private boolean hasDoubledQuotes;

    Reader(boolean hasHeader, Subtask subtask) {
      super(load, files, subtask);
      this.hasHeader = hasHeader;
    }

    @Override
    public Closeable open(FileSplit range) throws IOException {
      skippedHeader = false;
      return super.open(range);
    }

    @Override
    protected void row() throws IOException {
      if (hasHeader && isHeader()) {
        return;
      }
      int width = split();
      if (width < 0) {
        usingLoader();
        return;
      }
      for (int i = 0; hasDoubledQuotes && i < width; i++) {
        long[] ranges = rows.columns[i].values;
        ranges[rows.row] = withSingleQuotes(ranges[rows.row]);
      }
      rows.endRow(width);
    }

    /** The loader also skips the header where it comes again, but not twice in a row. */
    private boolean isHeader() {
      if (header == null) {
        header = lineAsString();
        return true;
      }
      skippedHeader = !skippedHeader && lineAsString().equals(header);
      return skippedHeader;
    }

    private String lineAsString() {
      return new String(text, lineStart, lineEnd - lineStart, UTF_8);
    }

    /** Returns the row's width, or -1 if the loader has to read the line. */
    private int split() {
      byte[] bytes = text;
      int end = lineEnd;
      int width = 0;
      hasDoubledQuotes = false;
      for (int field = 0, at = lineStart; ; field++, at++) {
        boolean kept = required == null || (field < required.length && required[field]);
        int quotes = at < end && bytes[at] == QUOTE ? 1 : 0;
        int first = at + quotes;
        int last =
            quotes > 0
                ? closingQuote(first, kept)
                : ByteSearch.either(bytes, first, end, options.delimiter, QUOTE);
        if (kept) {
          if (width == MAX_FIELDS || !rows.fits(width + 1)) {
            return -1;
          }
          rows.columns[width++].set(rows.row, DataType.BYTEARRAY, BatchColumn.range(first, last));
        }
        at = last + quotes;
        if (at >= end || bytes[at] != options.delimiter) {
          return at == end ? width : -1;
        }
      }
    }

    /** Returns the end of the line if there is none. */
    private int closingQuote(int start, boolean kept) {
      int quote = ByteSearch.either(text, start, lineEnd, QUOTE, QUOTE);
      while (quote + 1 < lineEnd && text[quote + 1] == QUOTE) {
        hasDoubledQuotes |= kept;
        quote = ByteSearch.either(text, quote + 2, lineEnd, QUOTE, QUOTE);
      }
      return quote;
    }

    /** Shortens a field where it lies. */
    private long withSingleQuotes(long range) {
      int end = BatchColumn.end(range);
      int to = ByteSearch.either(text, BatchColumn.start(range), end, QUOTE, QUOTE);
      for (int from = to; from < end; to++) {
        text[to] = text[from];
        from += text[from] == QUOTE ? 2 : 1;
      }
      return BatchColumn.range(BatchColumn.start(range), to);
    }
  }
}
