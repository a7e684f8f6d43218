package org.kettlepig.engine.io;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.StorageUtil;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.task.Subtask;
import org.kettlepig.engine.text.LinePrinter;

/**
 * A STORE with piggybank's MultiStorage. Its own writer names and compresses the files, and is
 * given many formatted lines at once, as the one field of a row.
 */
final class MultiStorageOutput extends DividedOutput {
  static final String CLASS = "org.apache.pig.piggybank.storage.MultiStorage";

  private static final int BUFFERED_BLOCKS = 4;
  private static final int FIRST_CAPACITY = 128;

  private final int[] keys;
  private final String delimiter;
  private final boolean removesKeys;

  MultiStorageOutput(POStore store, JobCommitters committers) {
    super(store, committers);
    String[] arguments = store.getSFile().getFuncSpec().getCtorArgs();
    keys = Pattern.compile(",").splitAsStream(arguments[1]).mapToInt(Integer::parseInt).toArray();
    delimiter = arguments.length > 3 ? arguments[3] : "\t";
    removesKeys = arguments.length > 4 && Boolean.parseBoolean(arguments[4]);
  }

  private boolean isRemoved(int field) {
    for (int i = 0; removesKeys && i < keys.length; i++) {
      if (keys[i] == field) {
        return true;
      }
    }
    return false;
  }

  @Override
  @SuppressWarnings("unchecked") // Pig's storers have raw types.
  PartFileWriter.TaskFiles openFiles(StorerInstance storer, Subtask subtask) throws IOException {
    TaskAttemptContext context = storer.contextForLocation();
    RecordWriter<List<String>, Tuple> writer =
        (RecordWriter<List<String>, Tuple>) storer.newWriter(context);
    int field = IntStream.iterate(0, i -> i + 1).filter(i -> !isRemoved(i)).findFirst().orElse(0);
    return new PartFileWriter.TaskFiles() {
      @Override
      public void write(List<String> key, byte[] lines, int length) throws IOException {
        Object[] row = new Object[field + 1];
        // The writer adds the last line's end.
        row[field] = new DataByteArray(lines, 0, length - 1);
        try {
          writer.write(key, RowArrays.tuple(row));
        } catch (IOException | InterruptedException | RuntimeException e) {
          throw failure(new IOException(e));
        }
      }

      @Override
      public void close() throws IOException {
        StorerInstance.close(writer, context);
      }
    };
  }

  @Override
  Printer newPrinter(Subtask subtask, Chunks chunks) {
    return new KeyedPrinter(subtask, chunks);
  }

  private final class KeyedPrinter implements Printer {
    private final Subtask subtask;
    private final Chunks chunks;
    private final int maxBytes;
    private final LinePrinter printer =
        new LinePrinter(StorageUtil.parseFieldDel(delimiter), Integer.MAX_VALUE, text -> {});

    /** By the one field of the key, or by a list of its fields. */
    private final Map<Object, Lines> files = new LinkedHashMap<>();

    private final String[] key = new String[keys.length];
    private long bytes;

    KeyedPrinter(Subtask subtask, Chunks chunks) {
      this.subtask = subtask;
      this.chunks = chunks;
      maxBytes = subtask.memory().budget().blockBytes() * BUFFERED_BLOCKS;
    }

    @Override
    public void print(Object[] row) throws IOException {
      for (int i = 0; i < keys.length; i++) {
        if (keys[i] < 0 || keys[i] >= row.length) {
          // The storer fails on this row, before it needs a writer.
          new StorerInstance(store, subtask)
              .store
              .getStoreFuncDecorator()
              .putNext(RowArrays.tuple(row));
        }
        key[i] = String.valueOf(row[keys[i]]);
      }
      ByteSink text = textOfKey();
      bytes -= text.size();
      printer.into(text).print(removesKeys ? withoutKeys(row) : row);
      endLine(text);
    }

    @Override
    public void print(Batch batch) throws IOException {
      if (removesKeys || Arrays.stream(keys).anyMatch(at -> at < 0 || at >= batch.minWidth())) {
        Printer.super.print(batch);
        return;
      }
      for (int i = 0; i < batch.count; i++) {
        for (int k = 0; k < keys.length; k++) {
          key[k] = String.valueOf(batch.column(keys[k]).get(batch.rows[i]));
        }
        ByteSink text = textOfKey();
        bytes -= text.size();
        printer.into(text).print(batch, batch.rows[i]);
        endLine(text);
      }
    }

    private ByteSink textOfKey() {
      Object name = key.length == 1 ? key[0] : List.of(key);
      Lines lines = files.get(name);
      if (lines == null) {
        lines = new Lines(List.of(key));
        files.put(name, lines);
      }
      return lines.text;
    }

    private void endLine(ByteSink text) throws IOException {
      bytes += text.size();
      if (bytes >= maxBytes) {
        flush();
      }
    }

    /** If the last field is removed, the storer still writes the delimiter before it. */
    private Object[] withoutKeys(Object[] row) {
      Object[] kept = new Object[row.length];
      int count = 0;
      for (int i = 0; i < row.length; i++) {
        if (!isRemoved(i)) {
          kept[count++] = row[i];
        }
      }
      return Arrays.copyOf(kept, isRemoved(row.length - 1) ? count + 1 : count);
    }

    @Override
    public void flush() throws IOException {
      for (Lines lines : files.values()) {
        chunks.take(lines.key, lines.text);
      }
      files.clear();
      bytes = 0;
    }
  }

  /** The lines that wait for one key's file. */
  private static final class Lines {
    final List<String> key;
    final ByteSink text = new ByteSink(FIRST_CAPACITY);

    Lines(List<String> key) {
      this.key = key;
    }
  }
}
