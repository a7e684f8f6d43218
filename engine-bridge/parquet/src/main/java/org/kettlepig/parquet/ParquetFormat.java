package org.kettlepig.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.pig.LoadFunc;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.format.BatchReader;
import org.kettlepig.engine.format.ColumnarFormat;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;

/**
 * Reads batches for the local engine, which finds this class by its name. A cluster's tasks lack
 * the engine, so no code that they run may refer to it.
 */
public final class ParquetFormat implements ColumnarFormat {
  @Override
  public Optional<BatchReader> readerFor(LoadFunc loader, Configuration conf) {
    Projection projection = ((ParquetLoadFunc) loader).projection();
    boolean nested =
        Arrays.stream(projection.positions)
            .anyMatch(at -> DataType.isComplex(projection.row.fields.get(at).type));
    return nested ? Optional.empty() : Optional.of(new Batches(projection, conf));
  }

  /** A column whose values need a conversion comes from the reader of rows. */
  @SuppressWarnings("NullAway.Init") // Set for each range.
  private static final class Batches implements BatchReader {
    private final Projection projection;
    private final Configuration conf;
    private final Batch batch = new Batch();
    private final BatchColumn[] converted;
    private final @Nullable PlainColumn[] plainFields;
    private final List<PlainColumn> plain = new ArrayList<>();
    private ParquetRows rows;

    Batches(Projection projection, Configuration conf) {
      this.projection = projection;
      this.conf = conf;
      converted = BatchColumn.atLeast(projection.positions.length);
      plainFields = new PlainColumn[converted.length];
    }

    @Override
    public Closeable open(FileSplit range) throws IOException {
      rows = new ParquetRows(projection);
      try {
        select(rows.open(range, conf), ParquetRows.usedFields(conf));
        return rows;
      } catch (IOException | RuntimeException e) {
        IOUtils.closeStream(rows);
        throw e;
      }
    }

    private void select(FileField stored, IntPredicate used) throws ParquetProblem {
      plain.clear();
      for (int i = 0; i < plainFields.length; i++) {
        FileField field = projection.fieldIn(stored, i);
        byte type = projection.row.fields.get(projection.positions[i]).type;
        plainFields[i] = null;
        if (field != null && used.test(i) && PlainColumn.canRead(field, type)) {
          PlainColumn column = new PlainColumn(field.column(), type);
          plainFields[i] = column;
          plain.add(column);
        }
      }
      rows.select(
          stored,
          i -> used.test(i) && plainFields[i] == null,
          plain.stream().map(values -> values.column).collect(Collectors.toList()));
    }

    @Override
    public @Nullable Batch next(int maxRows) throws IOException {
      try {
        return rows.isAtEnd() ? null : read(Math.min(maxRows, Batch.maxRows(converted.length)));
      } catch (RuntimeException e) {
        throw rows.problemOf(e);
      }
    }

    private Batch read(int maxRows) throws IOException {
      while (rows.leftInGroup() == 0) {
        PageReadStore pages = rows.startRowGroup();
        plain.forEach(values -> values.start(pages, rows.writer()));
      }
      int count = (int) Math.min(maxRows, rows.leftInGroup());
      for (PlainColumn values : plain) {
        count = Math.min(count, values.leftInPage());
      }
      BatchColumn[] columns = new BatchColumn[converted.length];
      for (int i = 0; i < columns.length; i++) {
        PlainColumn values = plainFields[i];
        columns[i] = values == null ? convert(i, count) : values.next(count);
      }
      rows.count(count);
      return batch.fill(columns, count);
    }

    private BatchColumn convert(int field, int count) {
      BatchColumn column = converted[field].reset(count);
      RowAssembler.FieldReader values = rows.field(field);
      if (values == RowAssembler.NULLS) {
        Arrays.fill(column.types, 0, count, DataType.NULL);
        return column;
      }
      for (int row = 0; row < count; row++) {
        column.setEncoded(row, values.next());
      }
      return column;
    }
  }
}
