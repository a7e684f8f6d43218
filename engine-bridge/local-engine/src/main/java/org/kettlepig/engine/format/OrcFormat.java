package org.kettlepig.engine.format;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.orc.OrcFile;
import org.apache.hadoop.hive.ql.io.orc.OrcInputFormat;
import org.apache.hadoop.hive.ql.io.orc.Reader;
import org.apache.hadoop.hive.ql.io.orc.RecordReaderImpl;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.orc.TypeDescription;
import org.apache.pig.LoadFunc;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.PrivateFields;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;

/** Reads OrcStorage's files with the reader that it would open, but takes that reader's vectors. */
public final class OrcFormat implements ColumnarFormat {
  @Override
  public Optional<BatchReader> readerFor(LoadFunc loader, Configuration conf) {
    Object row = PrivateFields.orcRowInspector(loader);
    if (!(row instanceof StructObjectInspector)) {
      return Optional.empty();
    }
    ObjectInspector[] fields =
        ((StructObjectInspector) row)
            .getAllStructFieldRefs().stream()
                .map(StructField::getFieldObjectInspector)
                .toArray(ObjectInspector[]::new);
    boolean[] required = PrivateFields.orcRequiredColumns(loader);
    IntPredicate kept = column -> required == null || required[column];
    boolean flat =
        IntStream.range(0, fields.length)
            .filter(kept)
            .allMatch(column -> fields[column] instanceof PrimitiveObjectInspector);
    return flat ? Optional.of(new Vectors(conf, fields, kept)) : Optional.empty();
  }

  @SuppressWarnings("NullAway.Init") // Set for each range.
  private static final class Vectors implements BatchReader {
    private final Configuration conf;

    /** The loader takes these from its first file, and applies them to every file. */
    private final ObjectInspector[] fields;

    private final IntPredicate kept;
    private final Batch batch = new Batch();
    private TypeDescription schema;
    private RecordReaderImpl rows;
    private VectorizedRowBatch vectors;
    private OrcColumn @Nullable [] columns;
    private int next;

    Vectors(Configuration conf, ObjectInspector[] fields, IntPredicate kept) {
      this.conf = conf;
      this.fields = fields;
      this.kept = kept;
    }

    @Override
    public Closeable open(FileSplit range) throws IOException {
      Reader file = OrcFile.createReader(range.getPath(), OrcFile.readerOptions(conf));
      schema = file.getSchema();
      rows =
          (RecordReaderImpl)
              OrcInputFormat.createReaderFromFile(file, conf, range.getStart(), range.getLength());
      vectors = rows.createRowBatch(true);
      columns = null;
      next = 0;
      return rows;
    }

    @Override
    public @Nullable Batch next(int maxRows) throws IOException {
      while (next >= vectors.size) {
        next = 0;
        if (!rows.nextBatch(vectors)) {
          return null;
        }
      }
      if (columns == null) {
        // A file with too many columns fails only if it has a row.
        List<TypeDescription> types = Objects.requireNonNullElse(schema.getChildren(), List.of());
        columns =
            IntStream.range(0, types.size())
                .filter(kept)
                .mapToObj(at -> new OrcColumn(vectors.cols[at], types.get(at), fields[at]))
                .toArray(OrcColumn[]::new);
      }
      int count = Math.min(Math.min(maxRows, Batch.maxRows(columns.length)), vectors.size - next);
      BatchColumn[] values = new BatchColumn[columns.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = columns[i].next(next, count);
      }
      next += count;
      return batch.fill(values, count);
    }
  }
}
