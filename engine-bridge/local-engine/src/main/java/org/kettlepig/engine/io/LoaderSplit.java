package org.kettlepig.engine.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigInputFormat;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigRecordReader;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.LoadFuncDecorator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.impl.util.ObjectSerializer;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.expression.OperatorCompiler;
import org.kettlepig.engine.format.BatchReader;
import org.kettlepig.engine.format.ColumnSelection;
import org.kettlepig.engine.format.ColumnarFormat;
import org.kettlepig.engine.pigcompat.MergeJoinFixes;
import org.kettlepig.engine.plan.UsedColumns;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.stage.BatchWriter;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Subtask;

/** A split that is read by its loader, through Pig's own record reader. */
final class LoaderSplit implements MapSplit {
  private static final int CANCEL_CHECK_INTERVAL = 1 << 10;

  private final POLoad load;
  private final PigSplit split;
  private final UsedColumns used;
  private final long length;

  LoaderSplit(POLoad load, PigSplit split, UsedColumns used)
      throws IOException, InterruptedException {
    this.used = used;
    this.load = load;
    this.split = split;
    this.length = split.getLength();
  }

  /** Tells a loader its location, which lets it configure the job. */
  static void setLocation(LoadFunc loader, POLoad load, Job job) throws IOException {
    if (load.getSignature() != null) {
      loader.setUDFContextSignature(load.getSignature());
      job.getConfiguration().set("pig.loader.signature", load.getSignature());
    }
    loader.setLocation(load.getLFile().getFileName(), job);
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public PigSplit pigSplit() {
    return split;
  }

  @Override
  public List<Reader> divide(long bytes) {
    return List.of(this::read);
  }

  long read(Subtask subtask, OperatorCompiler.Downstream pipeline)
      throws IOException, InterruptedException {
    return readRows(copyFor(subtask), subtask, pipeline);
  }

  /** Reads the split, which consists of these ranges, as columns if the format can. */
  long readBatches(
      @Nullable ColumnarFormat format,
      List<FileSplit> ranges,
      Subtask subtask,
      OperatorCompiler.Downstream pipeline)
      throws IOException, InterruptedException {
    POLoad copy = copyFor(subtask);
    Optional<BatchReader> columns =
        format == null
            ? Optional.empty()
            : format.readerFor(copy.getLoadFunc(), subtask.context().getConfiguration());
    if (columns.isPresent()) {
      return BatchPump.read(columns.get(), ranges, subtask, pipeline);
    }
    // These loaders never change a row that they have given, so rows can wait for a batch.
    return readRows(
        copy, subtask, rows -> new BatchWriter(subtask.memory().budget(), pipeline.build(true)));
  }

  /** A load with a loader of its own, which has configured the subtask. */
  private POLoad copyFor(Subtask subtask) throws IOException {
    Configuration conf = subtask.context().getConfiguration();
    Job job = Job.getInstance(conf);
    POLoad copy = new POLoad(load.getOperatorKey(), load.getLFile());
    copy.setSignature(load.getSignature());
    setLocation(copy.getLoadFunc(), load, job);
    ConfigurationUtil.mergeConf(conf, job.getConfiguration());
    ColumnSelection.narrow(conf, used);
    ArrayList<String> signatures = new ArrayList<>(Collections.singletonList(load.getSignature()));
    conf.set(PigInputFormat.PIG_INPUT_SIGNATURES, ObjectSerializer.serialize(signatures));
    return copy;
  }

  private long readRows(POLoad copy, Subtask subtask, OperatorCompiler.Downstream pipeline)
      throws IOException, InterruptedException {
    TaskAttemptContext context = subtask.context();
    LoadFunc loader = copy.getLoadFunc();
    LoadFuncDecorator decorator = copy.getLoadFuncDecorator();
    long rows = 0;
    try (PigRecordReader reader =
        new PigRecordReader(loader.getInputFormat(), split, decorator, context, load.getLimit())) {
      reader.initialize(split, context);
      Stage stage =
          MergeJoinFixes.buildsIndex(load, loader)
              ? withoutEmptySplits(pipeline.build(false))
              : pipeline.build(false);
      // Beyond a LIMIT, Pig still reads and counts the rows.
      for (boolean wantsRows = true; reader.nextKeyValue(); rows++) {
        wantsRows = wantsRows && stage.accept(RowArrays.fields(reader.getCurrentValue()));
        if (rows % CANCEL_CHECK_INTERVAL == 0) {
          subtask.checkCancelled();
        }
      }
      stage.finish();
    }
    return rows;
  }

  private static Stage withoutEmptySplits(Stage index) {
    return new Stage() {
      @Override
      public boolean accept(Object[] entry) throws IOException {
        return MergeJoinFixes.isForEmptySplit(entry) || index.accept(entry);
      }

      @Override
      public void finish() throws IOException {
        index.finish();
      }
    };
  }
}
