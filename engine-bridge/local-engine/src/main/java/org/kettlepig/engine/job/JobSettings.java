package org.kettlepig.engine.job;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.PigConfiguration;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.backend.hadoop.DateTimeWritable;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MapReduceOper;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POUserFunc;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLocalRearrange;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStream;
import org.apache.pig.backend.hadoop.executionengine.util.MapRedUtil;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.PigImplConstants;
import org.apache.pig.impl.builtin.GFCross;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.tools.pigstats.mapreduce.MRScriptState;
import org.kettlepig.engine.plan.Plans;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.text.TextFormat;

/** Gives a job's configuration what Pig's job compiler would. */
final class JobSettings {
  private JobSettings() {}

  /** Runs on the script's thread, and calls the front end's loaders, storers and functions. */
  static Configuration of(
      MapReduceOper plan,
      JobID id,
      Configuration batch,
      PigContext context,
      Intermediates temporary)
      throws IOException {
    Job job = Job.getInstance(batch);
    Configuration conf = job.getConfiguration();
    conf.set(MRJobConfig.ID, id.toString());
    conf.setLong("pig.job.submitted.timestamp", System.currentTimeMillis());
    conf.set(MRJobConfig.JOB_NAME, context.getProperties().getProperty(PigContext.JOB_NAME, ""));
    // Pig samples each file anew, even within a combined split.
    if (plan.isSampler()
        || !plan.combineSmallSplits()
        || !conf.getBoolean("pig.splitCombination", true)) {
      conf.setBoolean(PigConfiguration.PIG_NO_SPLIT_COMBINATION, true);
    }
    boolean foreign = showLocations(plan, job, temporary);
    for (POUserFunc call : Plans.all(plan, POUserFunc.class)) {
      call.getFunc().addCredentials(job.getCredentials(), conf);
      if (call.getFunc() instanceof GFCross) {
        // With more, it would scatter the rows at random.
        String cross = ((GFCross) call.getFunc()).getCrossKey();
        conf.setInt(PigImplConstants.PIG_CROSS_PARALLELISM + "." + cross, 1);
      }
    }
    if (!Plans.all(plan, POStream.class).isEmpty()) {
      List<POStore> stores = Plans.all(plan, POStore.class);
      if (stores.size() == 1) {
        MapRedUtil.setupStreamingDirsConfSingle(stores.get(0), context, conf);
      } else {
        MapRedUtil.setupStreamingDirsConfMulti(context, conf);
      }
    }
    if (Plans.all(plan, POLocalRearrange.class).stream()
        .anyMatch(rearrange -> rearrange.getMainKeyType() == DataType.DATETIME)) {
      DateTimeWritable.setupAvailableZoneIds();
    }
    if (foreign || !callsOnlyBuiltIns(plan)) {
      describeForOtherCode(plan, conf);
    }
    return conf;
  }

  /** Returns whether any loader will do its own reading. */
  private static boolean showLocations(MapReduceOper plan, Job job, Intermediates temporary)
      throws IOException {
    Configuration conf = job.getConfiguration();
    boolean foreign = false;
    for (POLoad load : Plans.all(plan, POLoad.class)) {
      if (temporary.find(load.getLFile()).isEmpty()) {
        load.getLoadFunc().setLocation(load.getLFile().getFileName(), job);
        load.getLoadFunc().addCredentials(job.getCredentials(), conf);
        foreign |= TextFormat.of(load, conf).isEmpty();
      }
    }
    for (POStore store : Plans.all(plan, POStore.class)) {
      if (temporary.find(store.getSFile()).isEmpty()) {
        StoreFuncInterface storer = store.getStoreFunc();
        storer.setStoreLocation(store.getSFile().getFileName(), job);
        if (storer instanceof OverwritableStoreFunc
            && ((OverwritableStoreFunc) storer).shouldOverwrite()) {
          ((OverwritableStoreFunc) storer).cleanupOutput(store, job);
        }
        storer.addCredentials(job.getCredentials(), conf);
      }
    }
    return foreign;
  }

  private static boolean callsOnlyBuiltIns(MapReduceOper plan) {
    return ThreadSafety.classesCalled(Plans.all(plan, PhysicalOperator.class)).stream()
        .allMatch(ThreadSafety::isPlainBuiltIn);
  }

  /** These take a while to write, and the engine's own code reads none of them. */
  private static void describeForOtherCode(MapReduceOper plan, Configuration conf)
      throws IOException {
    if (conf.getBoolean(PigConfiguration.PIG_SCRIPT_INFO_ENABLED, true)) {
      MRScriptState.get().addSettingsToConf(plan, conf);
    }
    conf.set("udf.import.list", ObjectSerializer.serialize(PigContext.getPackageImportList()));
    UDFContext.getUDFContext().serialize(conf);
  }
}
