package org.kettlepig.engine;

import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.mapred.JobConf;
import org.apache.pig.ExecType;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.MRExecutionEngine;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.plans.PhysicalPlan;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.plan.PlanException;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.ScriptState;
import org.apache.pig.tools.pigstats.mapreduce.MRScriptState;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.HadoopDefaults;
import org.kettlepig.engine.pigcompat.MissingCodecs;
import org.kettlepig.engine.profile.BatchProfile;
import org.kettlepig.engine.profile.WrittenPlan;

/** Pig's MapReduce engine, with a launcher that runs the jobs in this process. */
public final class FastExecutionEngine extends MRExecutionEngine {
  /** A property that, if true, has each statement's rows and time worked out. */
  public static final String PROFILE = "pig.fast.profile";

  private @Nullable WrittenPlan written;
  private @Nullable LogicalPlan optimised;
  private @Nullable BatchProfile profile;

  public FastExecutionEngine(PigContext context) {
    super(context);
    launcher = new FastLauncher(this::beginProfile);
  }

  /**
   * Pig shows a batch's plan to the script's state, and to nothing else, before it optimises it.
   */
  @Override
  public ScriptState instantiateScriptState() {
    MRScriptState state =
        new MRScriptState(UUID.randomUUID().toString()) {
          @Override
          public void setScriptFeatures(LogicalPlan plan) {
            super.setScriptFeatures(plan);
            boolean wanted = Boolean.parseBoolean(pigContext.getProperties().getProperty(PROFILE));
            written = wanted ? new WrittenPlan(plan) : null;
            profile = null;
          }
        };
    state.setPigContext(pigContext);
    return state;
  }

  private BatchProfile beginProfile(PhysicalPlan plan) throws PlanException {
    profile = new BatchProfile(written, Objects.requireNonNull(optimised), plan, getLogToPhyMap());
    return profile;
  }

  /** That of the batch that runs or ran last. Empty if that batch was left to Pig's own code. */
  public static Optional<BatchProfile> profileOf(PigContext context) {
    return Optional.of(context.getExecutionEngine())
        .filter(FastExecutionEngine.class::isInstance)
        .map(engine -> ((FastExecutionEngine) engine).profile);
  }

  @Override
  public void init() throws ExecException {
    // Pig compares the exec type with ExecType.LOCAL in several places, for example to find the
    // files of a streaming Python UDF. The context has already created this engine, so changing the
    // type does not replace it.
    pigContext.setExecType(ExecType.LOCAL);
    pigContext.getProperties().setProperty("exectype", "local");
    super.init();
  }

  @Override
  public PigStats launchPig(LogicalPlan plan, String name, PigContext context)
      throws FrontendException, ExecException {
    optimised = plan;
    try (MissingCodecs codecs = new MissingCodecs(context.getProperties())) {
      return super.launchPig(plan, name, context);
    }
  }

  /**
   * Leaves out YARN's defaults: a local job does not use them, and Pig copies the defaults many
   * times for each statement.
   */
  @Override
  public JobConf getLocalConf() {
    return new HadoopDefaults();
  }

  /**
   * Reads only core-site.xml. Pig would parse all of Hadoop's defaults again, which adds nothing.
   */
  @Override
  public JobConf getS3Conf() {
    JobConf site = new JobConf(false);
    site.addResource(CORE_SITE);
    JobConf s3 = new JobConf(false);
    site.getPropsWithPrefix("fs.s3").forEach((rest, value) -> s3.set("fs.s3" + rest, value));
    return s3;
  }
}
