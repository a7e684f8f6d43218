package org.kettlepig.worker.interpreter;

import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import org.apache.pig.PigServer;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.executionengine.ExecJob;
import org.apache.pig.data.DataBag;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.MissingCodecs;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.worker.analysis.diagnosis.FailureExplainer;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.pigcompat.FinishedStores;
import org.kettlepig.worker.pigcompat.PigOutputCheck;
import org.kettlepig.worker.pigcompat.failures.StopOnFailure;
import org.kettlepig.worker.pigcompat.files.BundledCodecs;
import org.kettlepig.worker.pigcompat.files.GruntStorage;
import org.kettlepig.worker.pigcompat.usercode.ScriptedUdfSetup;
import org.kettlepig.worker.pigcompat.usercode.UserJars;
import org.kettlepig.worker.spi.BatchStep;
import org.kettlepig.worker.spi.PathUse;

/** A Pig session whose every batch passes through our steps, the first one outermost. */
public final class PigSession extends PigServer {

  private final List<BatchStep> steps;
  private final FinishedStores finishedStores = new FinishedStores(this);

  public PigSession(PigContext context, List<BatchStep> steps) throws ExecException {
    super(context);
    this.steps = List.copyOf(steps);
    PigOutputCheck.disable(pigContext);
    BundledCodecs.addTo(pigContext.getProperties());
  }

  /** Pig's constructor calls this too, for {@code pig.additional.jars}. */
  @Override
  public void registerJar(String name) throws IOException {
    // The list may also hold bundled jars, which an earlier batch has sent to the cluster.
    List<URL> jars = pigContext.extraJars;
    int known = jars.size();
    super.registerJar(name);
    UserJars.addRegistered(jars.subList(known, jars.size()));
  }

  public void foresee(List<PathUse> paths) throws IOException {
    for (PathUse use : paths) {
      if (use.kind() == PathUse.Kind.CD) {
        GruntStorage.requireOnDefault(pigContext, use.location(), use.position());
      }
    }
    for (BatchStep step : steps) {
      step.foresee(paths);
    }
  }

  /** The statement as the steps want Pig to see it. */
  LatinStatement rewrite(LatinStatement statement) throws IOException {
    LatinStatement rewritten = statement;
    for (BatchStep step : steps) {
      rewritten = step.rewrite(rewritten);
    }
    return rewritten;
  }

  /** Adds what the steps know to the diagnosis of what this session threw. */
  public Diagnosis explain(Throwable thrown, Diagnosis diagnosis) {
    if (!FailureExplainer.isAboutAField(thrown)) {
      return diagnosis;
    }
    Diagnosis explained = diagnosis;
    for (BatchStep step : steps) {
      explained = step.explainMissingField(explained);
    }
    return explained;
  }

  @Override
  public void registerCode(String path, @Nullable String language, @Nullable String namespace)
      throws IOException {
    UserJars.putOnClassPath();
    super.registerCode(ScriptedUdfSetup.prepare(path, language, pigContext), language, namespace);
    ScriptedUdfSetup.decodeJarPaths(pigContext);
  }

  @Override
  public void parseAndBuild() throws IOException {
    if (finishedStores.any()) {
      finishedStores.parseAndBuild();
    } else {
      super.parseAndBuild();
    }
  }

  @Override
  public List<ExecJob> executeBatch() throws IOException {
    parseAndBuild();
    finishedStores.recordBatch();
    return executeBatch(/* parseAndBuild= */ false);
  }

  @Override
  public Schema dumpSchema(String alias) throws IOException {
    try {
      return super.dumpSchema(alias);
    } finally {
      PigOutputCheck.disable(pigContext);
    }
  }

  @Override
  public Schema dumpSchemaNested(String alias, String nestedAlias) throws IOException {
    try {
      return super.dumpSchemaNested(alias, nestedAlias);
    } finally {
      PigOutputCheck.disable(pigContext);
    }
  }

  @Override
  public Map<Operator, DataBag> getExamples(String alias) throws IOException {
    steps.forEach(BatchStep::beforeIllustrate);
    try (MissingCodecs codecs = new MissingCodecs(pigContext.getProperties())) {
      return super.getExamples(alias);
    }
  }

  @Override
  protected PigStats launchPlan(LogicalPlan plan, String jobName) throws ExecException {
    PigOutputCheck.enable(pigContext);
    try (MissingCodecs codecs = new MissingCodecs(pigContext.getProperties())) {
      return launch(plan, jobName, 0);
    } catch (IOException e) {
      throw new ExecException(e);
    } finally {
      PigOutputCheck.disable(pigContext);
    }
  }

  private PigStats launch(LogicalPlan plan, String jobName, int step) throws IOException {
    if (step < steps.size()) {
      return steps.get(step).around(plan, () -> launch(plan, jobName, step + 1));
    }
    try {
      return super.launchPlan(plan, jobName);
    } catch (ExecException e) {
      return StopOnFailure.statisticsOrRethrow(e);
    }
  }
}
