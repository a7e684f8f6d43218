package org.kettlepig.engine.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.FileReader;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.LoadFunc;
import org.apache.pig.builtin.AvroStorage;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.task.Subtask;

/** Reads the records of Pig's AvroStorage, with Avro's reader of files. */
public final class AvroFormat implements DirectFormat {
  private static final byte[] NO_SOURCE = {};

  private final Schema schema;
  private final IntPredicate used;

  private AvroFormat(Schema schema, IntPredicate used) {
    this.schema = schema;
    this.used = used;
  }

  /** Takes an AvroStorage that knows its location. Empty unless its files hold records. */
  public static Optional<DirectFormat> of(LoadFunc loader, IntPredicate used) {
    Schema schema = ((AvroStorage) loader).getInputAvroSchema();
    return schema.getType() == Schema.Type.RECORD
        ? Optional.of(new AvroFormat(schema, used))
        : Optional.empty();
  }

  @Override
  public BatchReader newReader(int split, Subtask subtask) {
    return new BatchReader() {
      private final ParsedRows rows = new ParsedRows();
      private @Nullable FileReader<ParsedRows> file;
      private long end;

      @Override
      public Closeable open(FileSplit range) throws IOException {
        Path path = range.getPath();
        FileSystem files = path.getFileSystem(subtask.context().getConfiguration());
        long length = files.getFileStatus(path).getLen();
        BufferedAvroInput in = new BufferedAvroInput(files.open(path), length);
        try {
          file = DataFileReader.openReader(in, new AvroRowDecoder(schema, used));
          file.sync(range.getStart());
          end = range.getStart() + range.getLength();
          return file;
        } catch (IOException | RuntimeException e) {
          IOUtils.closeStream(in);
          throw e;
        }
      }

      @Override
      public @Nullable Batch next(int maxRows) throws IOException {
        rows.begin(maxRows, NO_SOURCE);
        for (boolean more = true; more && !rows.isFull(); ) {
          more = advance();
        }
        return rows.batch();
      }

      private boolean advance() throws IOException {
        try {
          return file != null && !file.pastSync(end) && file.next(rows) != null;
        } catch (NoSuchElementException endOfFile) {
          return false;
        }
      }
    };
  }
}
