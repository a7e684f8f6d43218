package org.kettlepig.worker.backend;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.Shell;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.tools.pigstats.ScriptState;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.worker.analysis.diagnosis.FixAdvice;
import org.kettlepig.worker.analysis.diagnosis.JobFailures;
import org.kettlepig.worker.interpreter.Interpreter;
import org.kettlepig.worker.interpreter.JobSecrets;
import org.kettlepig.worker.interpreter.PigSession;
import org.kettlepig.worker.interpreter.ReuseEligibility;
import org.kettlepig.worker.language.expansion.Script;
import org.kettlepig.worker.language.syntax.LineMap;
import org.kettlepig.worker.pigcompat.usercode.UserJars;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.LogBridge;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.spi.Backend;
import org.kettlepig.worker.spi.BatchStep;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.spi.TransferKind;
import org.kettlepig.worker.step.FailureTracker;
import org.kettlepig.worker.step.StreamWithoutWinutils;
import org.kettlepig.worker.step.datawarnings.DataWarningStep;
import org.kettlepig.worker.step.datawarnings.DiscardTraceStep;
import org.kettlepig.worker.step.outputs.DataGates;
import org.kettlepig.worker.step.outputs.OutputStep;
import org.kettlepig.worker.step.outputs.existing.NeededFiles;
import org.kettlepig.worker.step.statistics.ActivityStep;
import org.kettlepig.worker.step.statistics.JobTimes;
import org.kettlepig.worker.step.statistics.ProgressListener;
import org.kettlepig.worker.step.statistics.StatementFigures;
import org.kettlepig.worker.step.statistics.StatisticsStep;
import org.kettlepig.worker.step.transfers.TransferStep;

/** Interprets a script with the Pig in this JVM, whose jobs run locally or on YARN. */
public final class EmbeddedBackend implements Backend {
  private final JobEnvironment environment;

  private final List<URI> hostFiles;
  private final List<TransferKind> kinds;
  private final ReuseEligibility reuse;
  private final EventChannel channel;
  private final LogBridge log;
  private final Journal journal;
  private final RunFolder folder;

  /** No output may replace one of the host's files. */
  public EmbeddedBackend(
      JobEnvironment environment,
      List<URI> hostFiles,
      List<TransferKind> kinds,
      ReuseEligibility reuse,
      EventChannel channel,
      LogBridge log,
      Journal journal,
      RunFolder folder) {
    this.environment = environment;

    this.hostFiles = hostFiles;
    this.kinds = kinds;
    this.reuse = reuse;
    this.channel = channel;
    this.log = log;
    this.journal = journal;
    this.folder = folder;
  }

  @Override
  public Configuration configuration() {
    return environment.configuration();
  }

  @Override
  public void run(Script script, List<PathUse> paths) throws IOException {
    Settings settings = script.input().settings();
    LineMap listing = new LineMap();
    FixAdvice advice = new FixAdvice(settings, script.input().extraJarFolder());
    FailureTracker failures =
        new FailureTracker(settings, new JobFailures(advice, channel, journal, log, listing));
    DataGates gates = new DataGates(settings, channel::send);
    kinds.forEach(kind -> kind.useJournal(journal));
    PigContext context = environment.newContext();
    if (settings.get(Setting.WRITE_REPORT)) {
      StatementFigures.ask(context);
    }
    try (TransferStep transfers =
        new TransferStep(kinds, context, channel, environment.scratch(), Long.MAX_VALUE)) {
      PigSession session = openSession(script, context, listing, failures, gates, transfers);
      JobSecrets.protect(session, settings, script.file());
      session.foresee(paths);
      Interpreter interpreter =
          new Interpreter(script, session, listing, gates, channel, journal, reuse);
      failures.judge(interpreter::run);
    }
    gates.requireAllUsed();
  }

  private PigSession openSession(
      Script script,
      PigContext context,
      LineMap listing,
      FailureTracker failures,
      DataGates gates,
      TransferStep transfers)
      throws IOException {
    JobTimes times = new JobTimes(channel);
    activate(context, script.input().entryName())
        .registerListener(new ProgressListener(channel, context, times));
    NeededFiles needed = new NeededFiles(script.input(), hostFiles, folder, script.lookup().used());
    List<BatchStep> steps =
        new ArrayList<>(
            List.of(
                new ActivityStep(channel),
                failures,
                transfers,
                new OutputStep(script.input(), channel, journal, context, needed, gates, transfers),
                new DiscardTraceStep(script.input().settings(), channel, context),
                new DataWarningStep(channel, context),
                new StatisticsStep(channel, context, times, listing)));
    steps.addAll(environment.steps(context));
    if (Shell.WINDOWS && context.getExecType().isLocal()) {
      steps.add(new StreamWithoutWinutils(context, journal));
    }
    return new PigSession(context, steps);
  }

  /** Makes the context this thread's, as Pig's own command line does before it has a session. */
  public static ScriptState activate(PigContext context, String entryName) throws IOException {
    context.getProperties().putIfAbsent(PigContext.JOB_NAME, "PigLatin:" + entryName);
    UDFContext.getUDFContext().setClientSystemProps(context.getProperties());
    PigContext.setClassLoader(UserJars.loader());
    ScriptState state = context.getExecutionEngine().instantiateScriptState();
    ScriptState.start(state);
    return state;
  }
}
