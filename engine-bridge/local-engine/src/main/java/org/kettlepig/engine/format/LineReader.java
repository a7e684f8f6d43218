package org.kettlepig.engine.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.task.Subtask;
import org.kettlepig.engine.text.LineFields;
import org.kettlepig.engine.text.LineScanner;

/** The base of a reader of lines that parses the usual ones, and gives any other to the loader. */
abstract class LineReader implements BatchReader {
  /** The loader is told that it reads a later split, so that it looks for no header. */
  private static final int LATER_SPLIT = 1;

  /** The current line lies in this array, from {@link #lineStart} to {@link #lineEnd}. */
  protected byte[] text = {};

  protected int lineStart;
  protected int lineEnd;
  protected final ParsedRows rows = new ParsedRows();

  private final LineFields wholeLines = LineFields.wholeLines();
  private long[] ranges = {};
  private int lineCount;
  private int nextLine;

  private final POLoad load;
  private final TextFiles files;
  private final Subtask subtask;
  private TextFiles.@Nullable Range file;
  private @Nullable LineScanner lines;
  private @Nullable LoadFunc loader;
  private boolean loaderHasLine;

  LineReader(POLoad load, TextFiles files, Subtask subtask) {
    this.load = load;
    this.files = files;
    this.subtask = subtask;
  }

  @Override
  public Closeable open(FileSplit range) throws IOException {
    TextFiles.Range in = files.open(range, subtask);
    try {
      lines = in.lines((byte) '\n', wholeLines);
      file = in;
      lineCount = 0;
      nextLine = 0;
      return in;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(in);
      throw e;
    }
  }

  /** Adds the row that begins at the current line, if there is one. */
  protected abstract void row() throws IOException;

  @Override
  public final @Nullable Batch next(int maxRows) throws IOException {
    Batch batch = null;
    for (boolean more = true; batch == null && more; batch = rows.batch()) {
      more = nextLine < lineCount || scanLines();
      rows.begin(maxRows, text);
      while (nextLine < lineCount && !rows.isFull()) {
        takeLine();
        row();
      }
    }
    if (batch != null && file != null && file.isUtf8SoFar()) {
      batch.markAsUtf8();
    }
    return batch;
  }

  private boolean scanLines() throws IOException {
    Batch found = lines == null ? null : lines.next(Batch.MAX_ROWS);
    if (found == null) {
      return false;
    }
    text = found.column(0).bytes;
    ranges = found.column(0).values;
    lineCount = found.size();
    nextLine = 0;
    return true;
  }

  private void takeLine() {
    lineStart = BatchColumn.start(ranges[nextLine]);
    lineEnd = BatchColumn.end(ranges[nextLine++]);
  }

  /** Adds the loader's row that begins at this line, unless the range ends within it. */
  protected final void usingLoader() throws IOException {
    if (loader == null) {
      loader = (LoadFunc) PigContext.instantiateFuncFromSpec(load.getLFile().getFuncSpec());
      loader.setUDFContextSignature(load.getSignature());
      loader.prepareToRead(
          new LinesForLoader(), new PigSplit(new InputSplit[0], 0, List.of(), LATER_SPLIT));
    }
    loaderHasLine = false;
    Tuple tuple = loader.getNext();
    if (tuple != null) {
      rows.add(RowArrays.fields(tuple));
    }
  }

  /** Gives the current line, and then as many more as the loader asks for. */
  private final class LinesForLoader extends RecordReader<Void, Text> {
    private final Text value = new Text();

    @Override
    public boolean nextKeyValue() throws IOException {
      if (loaderHasLine) {
        if (nextLine == lineCount) {
          rows.releaseSource();
          if (!scanLines()) {
            return false;
          }
        }
        takeLine();
      }
      loaderHasLine = true;
      value.set(text, lineStart, lineEnd - lineStart);
      return true;
    }

    @Override
    public Text getCurrentValue() {
      return value;
    }

    @Override
    public @Nullable Void getCurrentKey() {
      return null;
    }

    @Override
    public float getProgress() {
      return 0;
    }

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) {}

    @Override
    public void close() {}
  }
}
