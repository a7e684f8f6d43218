package org.kettlepig.parquet;

import java.io.IOException;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.InvalidInputException;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.pig.Expression;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.LoadPushDown;
import org.apache.pig.ResourceSchema;
import org.apache.pig.ResourceStatistics;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigFileInputFormat;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.parser.ParserException;
import org.jspecify.annotations.Nullable;

/** Loads Parquet files, with the columns of all of them or with those that its argument names. */
public class ParquetLoadFunc extends LoadFunc implements LoadMetadata, LoadPushDown {
  public static final String COUNTERS = "Parquet";
  public static final String SHORTENED_TIMESTAMPS = "SHORTENED_TIMESTAMPS";

  private static final String PROJECTION = "projection";

  private final @Nullable FieldType declared;
  private final boolean byPosition;
  private String signature = "";
  private @Nullable RecordReader<?, ?> rows;

  public ParquetLoadFunc() {
    declared = null;
    byPosition = false;
  }

  public ParquetLoadFunc(String schema) throws IOException {
    this(schema, "false");
  }

  public ParquetLoadFunc(String schema, String byPosition) throws IOException {
    try {
      ResourceSchema parsed = new ResourceSchema(Utils.getSchemaFromString(schema));
      this.declared = FieldType.row(FieldType.fieldsOf(parsed));
    } catch (ParserException e) {
      throw new ParquetProblem(
          "schema", schema, String.valueOf(e.getMessage()).replaceAll("\\s+", " "));
    }
    this.byPosition = Boolean.parseBoolean(byPosition);
  }

  @Override
  public void setUDFContextSignature(@Nullable String signature) {
    this.signature = Objects.toString(signature, "");
  }

  /** Pig passes these from the plan to the tasks. */
  private static Properties shared(String key) {
    return UDFContext.getUDFContext().getUDFProperties(ParquetLoadFunc.class, new String[] {key});
  }

  Projection projection() {
    return (Projection) Objects.requireNonNull(shared(signature).get(PROJECTION), PROJECTION);
  }

  private Projection whole(FieldType row) {
    return new Projection(row, IntStream.range(0, row.fields.size()).toArray(), byPosition);
  }

  @Override
  public void setLocation(String location, Job job) throws IOException {
    FileInputFormat.setInputPaths(job, location);
    if (!shared(signature).containsKey(PROJECTION)) {
      getSchema(location, job);
    }
  }

  @Override
  public ResourceSchema getSchema(String location, Job job) throws IOException {
    FileInputFormat.setInputPaths(job, location);
    FieldType row = rowType(location, job);
    Projection planned = (Projection) shared(signature).get(PROJECTION);
    if (planned == null || !planned.row.schema().toString().equals(row.schema().toString())) {
      shared(signature).put(PROJECTION, whole(row));
    }
    return row.schema();
  }

  private FieldType rowType(String location, Job job) throws IOException {
    List<FileStatus> files;
    try {
      files = new Files().listStatus(job);
    } catch (InvalidInputException notWrittenYet) {
      if (declared == null) {
        throw notWrittenYet;
      }
      return declared;
    }
    files.sort(Comparator.comparing(FileStatus::getPath));
    // Pig asks again for each later statement, so the footers are read once for one set of files.
    long version = declared == null ? 0 : declared.schema().toString().hashCode();
    for (FileStatus file : files) {
      version =
          version * 1_000_003
              + Objects.hash(file.getPath(), file.getLen(), file.getModificationTime());
    }
    Properties known = shared(location + " " + byPosition);
    FieldType row = (FieldType) known.get(Long.toString(version));
    if (row == null) {
      row = readFooters(location, files, job);
      known.put(Long.toString(version), row);
    }
    return row;
  }

  private FieldType readFooters(String location, List<FileStatus> files, Job job)
      throws IOException {
    FieldType row = declared;
    for (FileStatus file : files) {
      try (ParquetFileReader reader =
          ParquetRows.open(
              file, ParquetMetadataConverter.SKIP_ROW_GROUPS, job.getConfiguration())) {
        FileField stored = FileField.rowOf(reader.getFileMetaData());
        if (declared != null) {
          // It fails now if a column cannot have its declared type.
          RowAssembler.of(stored, whole(declared));
        } else {
          row = row == null ? stored.pigType() : row.merge(stored.pigType(), file.getPath());
        }
      }
    }
    if (row == null) {
      throw new ParquetProblem("noFiles", location);
    }
    return row;
  }

  @Override
  public List<OperatorSet> getFeatures() {
    return Collections.singletonList(OperatorSet.PROJECTION);
  }

  @Override
  public RequiredFieldResponse pushProjection(RequiredFieldList required) {
    if (required.getFields() == null) {
      return new RequiredFieldResponse(false);
    }
    int[] positions = required.getFields().stream().mapToInt(RequiredField::getIndex).toArray();
    shared(signature).put(PROJECTION, new Projection(projection().row, positions, byPosition));
    return new RequiredFieldResponse(true);
  }

  @Override
  public InputFormat<Void, Tuple> getInputFormat() {
    return new Files();
  }

  @Override
  @SuppressWarnings("rawtypes")
  public void prepareToRead(RecordReader reader, PigSplit split) {
    rows = reader;
  }

  @Override
  public @Nullable Tuple getNext() throws IOException {
    ParquetRows reader = (ParquetRows) Objects.requireNonNull(rows);
    return reader.nextKeyValue() ? reader.getCurrentValue() : null;
  }

  @Override
  public List<String> getShipFiles() {
    return ParquetJars.toShip();
  }

  @Override
  public @Nullable ResourceStatistics getStatistics(String location, Job job) {
    return null;
  }

  @Override
  public String @Nullable [] getPartitionKeys(String location, Job job) {
    return null;
  }

  @Override
  public void setPartitionFilter(Expression filter) {
    // There are no partition keys.
  }

  private final class Files extends PigFileInputFormat<Void, Tuple> {
    @Override
    protected List<FileStatus> listStatus(JobContext job) throws IOException {
      return super.listStatus(job);
    }

    @Override
    public RecordReader<Void, Tuple> createRecordReader(InputSplit split, TaskAttemptContext task) {
      return new ParquetRows(projection());
    }
  }
}
