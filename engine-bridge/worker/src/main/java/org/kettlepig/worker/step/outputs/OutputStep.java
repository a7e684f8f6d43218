package org.kettlepig.worker.step.outputs;

import java.io.IOException;
import java.util.List;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.impl.PigContext;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.PigStats;
import org.kettlepig.request.ScriptInput;
import org.kettlepig.settings.Settings;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.spi.BatchStep;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.step.outputs.existing.ExistingOutputs;
import org.kettlepig.worker.step.outputs.existing.NeededFiles;
import org.kettlepig.worker.step.outputs.existing.OutputPrecheck;
import org.kettlepig.worker.step.transfers.Deliveries;
import org.kettlepig.worker.step.transfers.TransferStep;

/**
 * Stages the outputs of each batch, and commits them together once the batch has succeeded and
 * passed the data gates.
 */
public final class OutputStep implements BatchStep {
  private final Settings settings;
  private final EventChannel channel;
  private final Journal journal;
  private final PigContext context;
  private final NeededFiles needed;
  private final ExistingOutputs existing;
  private final DataGates gates;
  private final TransferStep transfers;

  public OutputStep(
      ScriptInput input,
      EventChannel channel,
      Journal journal,
      PigContext context,
      NeededFiles needed,
      DataGates gates,
      TransferStep transfers) {
    this.transfers = transfers;
    this.settings = input.settings();
    this.channel = channel;
    this.journal = journal;
    this.context = context;
    this.needed = needed;
    this.existing = new ExistingOutputs(input, channel, needed);
    this.gates = gates;
  }

  @Override
  public void foresee(List<PathUse> paths) throws IOException {
    needed.beginRun();
    new OutputPrecheck(existing, ConfigurationUtil.toConfiguration(context.getProperties()))
        .check(paths);
  }

  @Override
  public PigStats around(LogicalPlan plan, Rest rest) throws IOException {
    try (Deliveries deliveries = transfers.deliveries(plan);
        BatchOutputs batch =
            new BatchOutputs(settings, channel, journal, context, existing, plan, deliveries)) {
      batch.prepare();
      PigStats stats = rest.launch();
      batch.finish(stats, gates);
      return stats;
    }
  }
}
