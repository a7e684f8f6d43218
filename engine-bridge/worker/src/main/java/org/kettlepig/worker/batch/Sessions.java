package org.kettlepig.worker.batch;

import java.io.IOException;
import java.util.List;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.tools.pigstats.ScriptState;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.backend.Backend;
import org.kettlepig.worker.outputs.Outputs;
import org.kettlepig.worker.statistics.JobTimes;
import org.kettlepig.worker.statistics.Statistics;
import org.kettlepig.worker.trouble.DataTrouble;

/** Sets Pig up for a run, as its own command line does. */
public final class Sessions {
  private Sessions() {}

  public static Session open(Work work, Backend backend, Verdict verdict) throws IOException {
    PigContext context = backend.newContext();
    context.getProperties().putIfAbsent(PigContext.JOB_NAME, "PigLatin:" + work.request().name());
    UDFContext.getUDFContext().setClientSystemProps(context.getProperties());
    PigContext.setClassLoader(context.createCl(null));
    ScriptState state = context.getExecutionEngine().instantiateScriptState();
    JobTimes times = new JobTimes(work.channel());
    state.registerListener(new ProgressListener(work.channel(), times));
    ScriptState.start(state);
    return new Session(
        context,
        List.of(
            verdict,
            new Outputs(work, context),
            new DataTrouble(work.channel(), context),
            new Statistics(work.channel(), context, times)));
  }
}
