package org.kettlepig.worker.step.outputs;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.impl.PigContext;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.apache.pig.newplan.logical.visitor.InputOutputFileValidatorVisitor;
import org.apache.pig.tools.pigstats.PigStats;
import org.kettlepig.events.DataStored;
import org.kettlepig.events.DirectWrite;
import org.kettlepig.events.SideEffect;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.pigcompat.LogicalPlans;
import org.kettlepig.worker.pigcompat.files.CanonicalPath;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.step.outputs.commit.BatchCommit;
import org.kettlepig.worker.step.outputs.existing.ExistingOutputs;
import org.kettlepig.worker.step.outputs.storers.StoreTarget;
import org.kettlepig.worker.step.outputs.storers.Storers;
import org.kettlepig.worker.step.statistics.BatchCounts;
import org.kettlepig.worker.step.transfers.Deliveries;
import org.kettlepig.worker.step.transfers.Delivery;

/** The outputs of one batch, from before its jobs start until they are committed or dropped. */
final class BatchOutputs implements AutoCloseable {
  private static final Messages MESSAGES = Messages.of(BatchOutputs.class);

  private final Settings settings;
  private final EventChannel channel;
  private final Journal journal;
  private final PigContext context;
  private final ExistingOutputs existing;
  private final LogicalPlan plan;
  private final Configuration configuration;
  private final StagedPathRedirects redirects;
  private final StagedFolders staged;

  /** The outputs, such as tables, that the jobs write directly, without staging. */
  private final List<StoreTarget> direct = new ArrayList<>();

  private final Deliveries deliveries;

  BatchOutputs(
      Settings settings,
      EventChannel channel,
      Journal journal,
      PigContext context,
      ExistingOutputs existing,
      LogicalPlan plan,
      Deliveries deliveries) {
    this.deliveries = deliveries;
    this.settings = settings;
    this.channel = channel;
    this.journal = journal;
    this.context = context;
    this.existing = existing;
    this.plan = plan;
    this.configuration = ConfigurationUtil.toConfiguration(context.getProperties());
    this.redirects = new StagedPathRedirects(plan);
    this.staged = new StagedFolders(settings, existing, journal, configuration, channel);
  }

  void prepare() throws IOException {
    LogicalPlans.loads(plan).stream()
        .filter(LogicalPlans::readsExisting)
        .forEach(load -> existing.noteRead(load.getFileSpec().getFileName()));
    List<StoreTarget> folders = new ArrayList<>();
    for (LOStore store : LogicalPlans.stores(plan)) {
      if (!deliveries.includes(store)) {
        StoreTarget output = StoreTarget.of(store, configuration);
        (output.isFolder() ? folders : direct).add(output);
      }
    }
    deliveries.check();
    for (StoreTarget output : direct) {
      requireNothingToDelete(output);
    }
    for (StoreTarget output : folders) {
      // The precheck misses a script that the run writes, and a storer whose jar came later.
      existing.requireOutsideServerFolder(output.target(), configuration);
      if (existing.replaces(output.storer())) {
        requireNoStaleSchema(output);
      }
    }
    staged.open(folders).forEach(redirects::add);
    // Pig's own check of the outputs. The session has kept Pig from running it on the final
    // locations.
    new InputOutputFileValidatorVisitor(plan, context).visit();
    staged.expectCommit();
    for (StoreTarget output : direct) {
      // A retry would write it a second time.
      channel.send(SideEffect.of(MESSAGES.get("sideEffect", existing.nameInScript(output))));
      channel.send(DirectWrite.of(existing.nameInScript(output)));
    }
  }

  /** After a failure nothing is committed, unless the run is to carry on. */
  void finish(PigStats stats, DataGates gates) throws IOException {
    BatchCounts counts = new BatchCounts(stats, context);
    List<StoreTarget> written =
        direct.stream().filter(output -> isComplete(output, stats, counts)).collect(toList());
    for (StoreTarget output : written) {
      // Pig turns a table's name into a path, so the name is shown as the script has it.
      boolean isFile =
          output.path() != null && CanonicalPath.isTaken(output.target(), configuration);
      String location = isFile ? output.location() : existing.nameInScript(output);
      Long records = counts.storedIn(plannedLocation(output));
      channel.send(DataStored.of(location, output.alias(), records, List.of(), null));
    }
    if (!stats.isSuccessful() && !settings.get(Setting.CONTINUE_ON_FAILURE)) {
      return;
    }
    written.addAll(staged.select(output -> isComplete(output, stats, counts)));
    gates.checkDiscarded(counts.discarded());
    List<Delivery> deliverable =
        deliveries.all().stream()
            .filter(
                delivery -> stats.isSuccessful() || counts.wasStored(delivery.plannedLocation()))
            .collect(toList());
    gates.checkOutputs(
        Stream.concat(
                written.stream().map(output -> count(output, counts)),
                deliverable.stream().map(delivery -> count(delivery, counts)))
            .collect(toList()));
    for (Delivery delivery : deliverable) {
      deliveries.prepare(
          delivery,
          counts.storedIn(delivery.plannedLocation()),
          settings.get(Setting.ADD_STORED_FILES));
    }
    List<BatchCommit.Part> parts =
        staged.assemble(output -> counts.storedIn(plannedLocation(output)));
    // A stop between the two would make the host take back a delivery of a committed batch.
    journal.uninterrupted(
        () -> {
          try {
            staged.commit(
                parts,
                () -> deliveries.commit(BatchCommit.decisionOf(parts), journal, configuration));
          } finally {
            deliveries.conclude(staged.isDecided());
          }
        });
  }

  @Override
  public void close() {
    redirects.close();
    staged.close();
  }

  private static OutputCount count(Delivery delivery, BatchCounts counts) {
    return OutputCount.of(
        delivery.alias(),
        delivery.locationInScript(),
        delivery.name().isEmpty() ? delivery.alias() : delivery.name(),
        counts.storedIn(delivery.plannedLocation()),
        counts.readFor(delivery.store()));
  }

  /** A LOAD gets its schema when it is parsed, and so from the .pig_schema of the old output. */
  private void requireNoStaleSchema(StoreTarget output) throws IOException {
    for (LOLoad load : LogicalPlans.loadsAwaiting(output.location(), plan)) {
      LogicalSchema old = load.getDeterminedSchema();
      if (load.getLoadFunc() instanceof PigStorage
          && old != null
          && !old.isEqual(output.store().getSchema(), true)) {
        throw existing.refusal(output.target(), "staleSchema", "");
      }
    }
  }

  private void requireNothingToDelete(StoreTarget output) throws IOException {
    Path path = output.path();
    if (path != null
        && Storers.deletesOnFailure(output.storer())
        && CanonicalPath.isTaken(path, configuration)) {
      throw existing.refusal(path, "deletedOnFailure", output.storer().getClass().getSimpleName());
    }
  }

  private OutputCount count(StoreTarget output, BatchCounts counts) {
    String name = existing.nameInScript(output);
    return OutputCount.of(
        output.alias(),
        name,
        output.isFolder() ? output.location() : name,
        counts.storedIn(plannedLocation(output)),
        counts.readFor(output.store()));
  }

  private static boolean isComplete(StoreTarget output, PigStats stats, BatchCounts counts) {
    return stats.isSuccessful() || counts.wasStored(plannedLocation(output));
  }

  /** The location by which Pig's statistics know it. */
  private static String plannedLocation(StoreTarget output) {
    return output.store().getFileSpec().getFileName();
  }
}
