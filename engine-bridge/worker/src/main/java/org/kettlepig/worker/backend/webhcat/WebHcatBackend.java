package org.kettlepig.worker.backend.webhcat;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.pig.PigRunner.ReturnCode;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Activity;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Level;
import org.kettlepig.events.Position;
import org.kettlepig.events.SideEffect;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.request.Request;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.backend.webhcat.server.ServerAccess;
import org.kettlepig.worker.backend.webhcat.server.ServerException;
import org.kettlepig.worker.backend.webhcat.server.WebHcatApi;
import org.kettlepig.worker.backend.webhcat.server.WebHdfsFiles;
import org.kettlepig.worker.interpreter.ShellRunner;
import org.kettlepig.worker.language.expansion.Script;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.spi.Backend;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.step.outputs.DataGates;
import org.kettlepig.worker.step.outputs.commit.FileTree;
import org.kettlepig.worker.step.outputs.existing.ExistingOutputs;
import org.kettlepig.worker.step.outputs.existing.NeededFiles;
import org.kettlepig.worker.step.outputs.existing.OutputPrecheck;

/**
 * Has the cluster's own Pig run a script, through WebHCat. With WebHDFS, each batch's outputs are
 * staged, gated and committed from here, so each batch is a job of its own.
 */
public final class WebHcatBackend implements Backend {
  static final Messages MESSAGES = Messages.of(WebHcatBackend.class);

  private final Request.Run request;
  private final Settings settings;
  private final Configuration configuration;
  private final EventChannel channel;
  private final Journal journal;
  private final RunFolder folder;

  public WebHcatBackend(
      Request.Run request, EventChannel channel, Journal journal, RunFolder folder) {
    this.request = request;
    this.settings = request.settings();
    this.configuration = ServerAccess.configuration(request.cluster());
    this.channel = channel;
    this.journal = journal;
    this.folder = folder;
  }

  /** The failure for something that WebHCat cannot do. KEY and KEY.fix both get the arguments. */
  public static Failure refusal(String key, @Nullable Position at, Object... arguments) {
    return new Failure(Diagnosis.of(MESSAGES, key, arguments).at(at));
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public void run(Script script, List<PathUse> paths) throws IOException {
    channel.begin(Activity.Kind.CONNECTING);
    try {
      new WebHcatApi(configuration).verify();
      run(script, paths, WebHdfsFiles.find(configuration));
    } catch (ServerException e) {
      throw new Failure(e.diagnosis(), e);
    }
  }

  private void run(Script script, List<PathUse> paths, @Nullable WebHdfsFiles files)
      throws IOException {
    channel.begin(Activity.Kind.PREPARING);
    ShellRunner shell = new ShellRunner(channel);
    RemotePaths places = new RemotePaths(files);
    SentFiles sent = new SentFiles(script, files != null);
    ScriptSplitter splitter = new ScriptSplitter(script, places, sent);
    List<RemoteBatch> batches = splitter.split(shell);
    RemoteOutputs.requireHonoured(settings, batches, splitter.loaders());
    NeededFiles needed =
        new NeededFiles(script.input(), request.hostFiles(), folder, script.lookup().used());
    ExistingOutputs existing = new ExistingOutputs(script.input(), channel, needed);
    DataGates gates = new DataGates(settings, channel::send);
    PigSubmitter submitter =
        new PigSubmitter(script.input(), configuration, files, sent, journal, channel);
    submitter.requireSendable(batches);
    if (files == null) {
      channel.log(Level.BASIC, MESSAGES.get("noWebHdfs"));
    } else {
      new OutputPrecheck(existing, configuration).check(RemotePaths.forPrecheck(paths, batches));
    }

    Diagnosis firstFailure = null;
    for (RemoteBatch batch : batches) {
      journal.requireOpen();
      for (GruntCommand command : batch.changes()) {
        channel.send(SideEffect.of(command.shown()));
      }
      GruntCommand local = batch.localCommand();
      if (local == null) {
        try (RemoteOutputs outputs =
            new RemoteOutputs(batch, settings, existing, journal, configuration, channel)) {
          Diagnosis failure = runRemotely(batch, outputs, submitter, gates);
          firstFailure = firstFailure == null ? failure : firstFailure;
        }
      } else {
        runHere(local, batch.removed(), shell);
      }
    }
    if (firstFailure != null) {
      throw new Failure(firstFailure);
    }
    gates.requireAllUsed();
  }

  private void runHere(GruntCommand command, List<Path> removed, ShellRunner shell)
      throws IOException {
    try (Closeable activity = channel.during(Activity.Kind.COMMAND, command.command().word())) {
      if (command.command() == CommandType.SH) {
        shell.run(command);
      }
      for (Path path : removed) {
        new FileTree(path, configuration).remove(path);
      }
    } catch (ServerException e) {
      throw new Failure(e.diagnosis().at(command.position()), e);
    }
  }

  /** Returns the failure after which the run carries on, if there is one. */
  private @Nullable Diagnosis runRemotely(
      RemoteBatch batch, RemoteOutputs outputs, PigSubmitter submitter, DataGates gates)
      throws IOException {
    channel.begin(Activity.Kind.PREPARING);
    RemoteLog log = new RemoteLog();
    SentScript text = submitter.compose(batch, outputs.open());
    channel.begin(Activity.Kind.JOBS);
    Diagnosis failure;
    try {
      int exitValue = submitter.run(text, log);
      failure = exitValue == 0 ? null : log.explain(exitValue, text, batch);
      boolean onlyJobsFailed =
          exitValue == ReturnCode.FAILURE || exitValue == ReturnCode.PARTIAL_FAILURE;
      if (failure != null && !(onlyJobsFailed && settings.get(Setting.CONTINUE_ON_FAILURE))) {
        throw new Failure(failure);
      }
    } catch (Failure e) {
      // Jobs are killed before their staging folders are removed, or they would make them again.
      journal.close(channel);
      throw e;
    }
    channel.begin(Activity.Kind.COMMITTING);
    outputs.finish(failure == null, log, gates);
    return failure;
  }
}
