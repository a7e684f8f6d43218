package org.kettlepig.worker.task;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Activity;
import org.kettlepig.events.Finding;
import org.kettlepig.events.Warning;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.request.Request;
import org.kettlepig.request.ScriptInput;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.analysis.check.ScriptCheck;
import org.kettlepig.worker.analysis.flow.DataFlows;
import org.kettlepig.worker.interpreter.ReuseEligibility;
import org.kettlepig.worker.interpreter.ShellRunner;
import org.kettlepig.worker.language.expansion.PigStartup;
import org.kettlepig.worker.language.expansion.Script;
import org.kettlepig.worker.language.source.FileLookup;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.journal.DeadRunRecovery;
import org.kettlepig.worker.spi.Backend;
import org.kettlepig.worker.spi.TransferKind;

/** Checks a script, and hands it to a back end. */
final class RunTask {
  private static final Messages MESSAGES = Messages.of(RunTask.class);

  /** The layout walks the graph by recursion. */
  private static final Executor LAYOUT = task -> new Thread(null, task, "layout", 64 << 20).start();

  private final Request.Run request;
  private final Backends backends;
  private final EventChannel channel;
  private final RunFolder folder;
  private final ReuseEligibility reuse = new ReuseEligibility();
  private final List<TransferKind> kinds;
  private @Nullable Backend backend;
  private CompletableFuture<?> flowSent = CompletableFuture.completedFuture(null);

  RunTask(Request.Run request, Backends backends, EventChannel channel, RunFolder folder) {
    this.request = request;
    this.backends = backends;
    this.channel = channel;
    this.folder = folder;
    this.kinds = TransferKinds.of(request.input(), channel, folder);
  }

  void perform() throws IOException {
    ScriptInput input = request.input();
    channel.begin(Activity.Kind.CHECKING);
    PigStartup.begin(input, channel);
    Supplier<Configuration> files = () -> backend().configuration();
    Script script = Script.require(input, new FileLookup(input, files));
    ScriptCheck check = ScriptCheck.of(script, kinds, folder).requireNoError();
    channel.begin(Activity.Kind.CONNECTING);
    // A back end that cannot be opened fails the run before a backtick has any effect.
    Backend opened = backend();
    DeadRunRecovery.recover(folder, files, channel);
    channel.begin(Activity.Kind.CHECKING);
    if (!script.backticks().isEmpty()) {
      // A backtick is a side effect too, and its value can cause a mistake of its own.
      check.withPlans().requireNoError();
      script = script.with(new ShellRunner(channel));
      check = ScriptCheck.of(script, kinds, folder).requireNoError();
    }
    // Otherwise Pig's own parse of the script finds the same mistakes just as early, unless
    // that Pig is on a server.
    if (check.actsEarly() || input.settings().usesWebHcat()) {
      check.withPlans().requireNoError();
    }
    for (Finding finding : check.findings()) {
      if (finding.severity() == Finding.Severity.WARNING) {
        channel.send(Warning.of(finding.diagnosis().headline()));
      }
    }
    if (input.settings().get(Setting.WRITE_REPORT)) {
      sendFlowForReport(check);
    }
    channel.begin(Activity.Kind.PLANNING);
    try {
      opened.run(script, check.paths());
    } finally {
      flowSent.join();
    }
  }

  /** Whether the run, which has succeeded, left nothing in this JVM. */
  boolean leftJvmClean() {
    return reuse.isEligible(request.input());
  }

  /** Opened when it is first needed, so that a typo is found without a cluster. */
  private Backend backend() {
    if (backend == null) {
      backend = backends.forRun(request, kinds, reuse);
    }
    return backend;
  }

  /** Laid out while the script starts, so that a stopped run has it too. */
  private void sendFlowForReport(ScriptCheck check) {
    try {
      check.inspect(
          plans ->
              flowSent =
                  CompletableFuture.supplyAsync(DataFlows.read(plans), LAYOUT)
                      .thenAccept(channel::send)
                      .exceptionally(e -> warnOfNoFlow(Throwables.getRootCause(e))));
    } catch (IOException | RuntimeException e) {
      warnOfNoFlow(e);
    }
  }

  private @Nullable Void warnOfNoFlow(Throwable thrown) {
    channel.send(Warning.of(MESSAGES.get("report.noGraph", thrown.getMessage())));
    return null;
  }
}
