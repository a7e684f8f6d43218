package org.kettlepig.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.VersionParser;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.format.converter.ParquetMetadataConverter.MetadataFilter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.pig.data.Tuple;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.jspecify.annotations.Nullable;

/** Reads the row groups whose middle lies in a split, so that a file can be cut at any byte. */
@SuppressWarnings("NullAway") // Hadoop calls initialize first, and close last.
final class ParquetRows extends RecordReader<Void, Tuple> {
  /** The positions of the fields that the local engine looks at, if it knows them. */
  private static final String USED_COLUMNS = "pig.fast.used.columns";

  private final Projection projection;
  private Path path;
  private ParquetFileReader file;
  private RowAssembler assembler;
  private Tuple row;
  private @Nullable PageReadStore rowGroup;
  private long leftInGroup;
  private long rowsRead;
  private long rowCount;

  ParquetRows(Projection projection) {
    this.projection = projection;
  }

  static ParquetFileReader open(FileStatus file, MetadataFilter rowGroups, Configuration conf)
      throws IOException {
    try {
      return ParquetFileReader.open(
          new PlainInputFile(file, conf),
          HadoopReadOptions.builder(conf, file.getPath())
              .withMetadataFilter(rowGroups)
              .withCodecFactory(new PageCodecs())
              .usePageChecksumVerification()
              .withUseHadoopVectoredIo(false)
              .build());
    } catch (RuntimeException e) {
      String reason = String.valueOf(e.getMessage()).replaceFirst(".*not a Parquet file\\W*", "");
      throw new ParquetProblem("notParquet", file.getPath(), reason.replaceFirst("\\)$", ""));
    }
  }

  @Override
  public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
    Configuration conf = context.getConfiguration();
    select(open((FileSplit) split, conf), usedFields(conf), Collections.emptyList());
  }

  static IntPredicate usedFields(Configuration conf) {
    Collection<String> used = conf.getStringCollection(USED_COLUMNS);
    boolean all = conf.get(USED_COLUMNS) == null;
    return field -> all || used.contains(Integer.toString(field));
  }

  /** Returns the file's row. */
  FileField open(FileSplit range, Configuration conf) throws IOException {
    path = range.getPath();
    file =
        open(
            path.getFileSystem(conf).getFileStatus(path),
            ParquetMetadataConverter.range(range.getStart(), range.getStart() + range.getLength()),
            conf);
    rowCount = file.getRecordCount();
    return FileField.rowOf(file.getFileMetaData());
  }

  /** The row groups will also have the {@code others}, which the caller reads. */
  void select(FileField stored, IntPredicate used, List<ColumnDescriptor> others)
      throws ParquetProblem {
    assembler = new RowAssembler(stored, projection, used);
    List<ColumnDescriptor> columns = new ArrayList<>(others);
    assembler.columns.forEach(values -> columns.add(values.column));
    file.setRequestedSchema(columns);
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    if (isAtEnd()) {
      return false;
    }
    try {
      while (leftInGroup == 0) {
        startRowGroup();
      }
      row = assembler.next();
    } catch (RuntimeException e) {
      throw problemOf(e);
    }
    count(1);
    return true;
  }

  boolean isAtEnd() {
    return rowsRead == rowCount;
  }

  long leftInGroup() {
    return leftInGroup;
  }

  RowAssembler.FieldReader field(int index) {
    return assembler.fields[index];
  }

  /** Notes that each field has been read that many times. */
  void count(int rows) {
    leftInGroup -= rows;
    rowsRead += rows;
  }

  ParquetProblem problemOf(RuntimeException failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root instanceof ParquetProblem
        ? (ParquetProblem) root
        : new ParquetProblem("damaged", path, root);
  }

  PageReadStore startRowGroup() throws IOException {
    if (rowGroup != null) {
      rowGroup.close();
    }
    PageReadStore pages = file.readNextRowGroup();
    rowGroup = pages;
    leftInGroup = pages.getRowCount();
    ParsedVersion writer = writer();
    assembler.columns.forEach(values -> values.start(pages, writer));
    return pages;
  }

  /** The library corrects known faults of some writers. */
  @Nullable ParsedVersion writer() {
    try {
      return VersionParser.parse(file.getFileMetaData().getCreatedBy());
    } catch (VersionParser.VersionParseException | RuntimeException unknown) {
      return null;
    }
  }

  @Override
  public @Nullable Void getCurrentKey() {
    return null;
  }

  @Override
  public Tuple getCurrentValue() {
    return row;
  }

  @Override
  public float getProgress() {
    return rowCount == 0 ? 1 : (float) rowsRead / rowCount;
  }

  @Override
  public void close() throws IOException {
    if (assembler != null && assembler.shortenedTimestamps() > 0) {
      PigStatusReporter.getInstance()
          .incrCounter(
              ParquetLoadFunc.COUNTERS,
              ParquetLoadFunc.SHORTENED_TIMESTAMPS,
              assembler.shortenedTimestamps());
    }
    assembler = null;
    if (file != null) {
      file.close();
    }
  }
}
