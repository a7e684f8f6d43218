package org.kettlepig.engine.io;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigInputFormat;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigRecordReader;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.LoadFuncDecorator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.ObjectSerializer;
import org.kettlepig.engine.expression.Operators;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Piece;

/** A split that is read by its loader, through Pig's own record reader. */
final class LoaderSplit implements Split {
  private static final int CHECK_EVERY = 1 << 10;

  private final POLoad load;
  private final PigSplit split;
  private final long length;

  LoaderSplit(POLoad load, PigSplit split) throws IOException, InterruptedException {
    this.load = load;
    this.split = split;
    this.length = split.getLength();
  }

  /** A new instance of the loader, which has been shown its location and has set the job up. */
  static LoadFunc locate(POLoad load, Job job) throws IOException {
    LoadFunc loader = (LoadFunc) PigContext.instantiateFuncFromSpec(load.getLFile().getFuncSpec());
    if (load.getSignature() != null) {
      loader.setUDFContextSignature(load.getSignature());
      job.getConfiguration().set("pig.loader.signature", load.getSignature());
    }
    loader.setLocation(load.getLFile().getFileName(), job);
    return loader;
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

  private long read(Piece piece, Operators.Rest pipeline) throws IOException, InterruptedException {
    TaskAttemptContext context = piece.context();
    Configuration conf = context.getConfiguration();
    Job job = Job.getInstance(conf);
    LoadFunc loader = locate(load, job);
    ConfigurationUtil.mergeConf(conf, job.getConfiguration());
    ArrayList<String> signatures = new ArrayList<>(Collections.singletonList(load.getSignature()));
    conf.set(PigInputFormat.PIG_INPUT_SIGNATURES, ObjectSerializer.serialize(signatures));
    LoadFuncDecorator decorator = new LoadFuncDecorator(loader, load.getSignature());
    long rows = 0;
    try (PigRecordReader reader =
        new PigRecordReader(loader.getInputFormat(), split, decorator, context, load.getLimit())) {
      reader.initialize(split, context);
      Stage stage = pipeline.build(null);
      // Beyond a LIMIT, Pig still reads and counts the rows.
      for (boolean wanted = true; reader.nextKeyValue(); rows++) {
        wanted = wanted && stage.accept(Rows.fields(reader.getCurrentValue()));
        if (rows % CHECK_EVERY == 0) {
          piece.checkWanted();
        }
      }
      stage.finish();
    }
    return rows;
  }
}
