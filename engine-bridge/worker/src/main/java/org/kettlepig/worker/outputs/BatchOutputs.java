package org.kettlepig.worker.outputs;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.pig.StoreFuncInterface;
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
import org.kettlepig.events.Level;
import org.kettlepig.events.SideEffect;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.files.DataFiles;
import org.kettlepig.worker.statistics.Counts;
import org.kettlepig.worker.statistics.Plans;

/** The outputs of one batch, from before its jobs start until they are committed or dropped. */
final class BatchOutputs implements AutoCloseable {
  private static final Messages MESSAGES = Messages.of(BatchOutputs.class);

  private final Work work;
  private final PigContext context;
  private final ExistingOutputs existing;
  private final LogicalPlan plan;
  private final Configuration configuration;
  private final Detours detours;
  private final List<Staging> stagings = new ArrayList<>();

  /** Tables and the like, which are written as the jobs go. */
  private final List<Output> direct = new ArrayList<>();

  /** Those whose old output may be replaced. */
  private final Set<Staging> approved = new HashSet<>();

  private final List<Output> uncommitted = new ArrayList<>();

  BatchOutputs(Work work, PigContext context, ExistingOutputs existing, LogicalPlan plan) {
    this.work = work;
    this.context = context;
    this.existing = existing;
    this.plan = plan;
    this.configuration = ConfigurationUtil.toConfiguration(context.getProperties());
    this.detours = new Detours(plan);
  }

  void prepare() throws IOException {
    Plans.loads(plan).stream()
        .filter(Plans::readsExisting)
        .forEach(load -> existing.noteRead(load.getFileSpec().getFileName()));
    List<Output> folders = new ArrayList<>();
    for (LOStore store : Plans.stores(plan)) {
      Output output = Output.of(store, configuration);
      (output.isFolder() ? folders : direct).add(output);
    }
    for (Output output : direct) {
      requireHarmless(output);
    }
    group(folders);
    for (Staging staging : stagings) {
      try {
        staging.open(work);
      } catch (IOException e) {
        throw existing.refusal(staging.outer().target(), "unwritable", e.getMessage());
      }
      staging.outputs().forEach(output -> detours.add(output, staging.pathOf(output)));
    }
    // The session has kept Pig from doing this with the real locations.
    new InputOutputFileValidatorVisitor(plan, context).visit();
    direct.forEach(this::announce);
    stagings.forEach(staging -> uncommitted.addAll(staging.outputs()));
  }

  /** After a failure nothing is committed, unless the run is to carry on. */
  void finish(PigStats stats, Gates gates) throws IOException {
    Counts counts = new Counts(stats, context);
    List<Output> written =
        direct.stream().filter(output -> isWhole(output, stats, counts)).collect(toList());
    for (Output output : written) {
      report(output, counts);
    }
    if (!stats.isSuccessful() && !work.settings().get(Setting.CONTINUE_ON_FAILURE)) {
      return;
    }
    List<Staging> whole = new ArrayList<>();
    for (Staging staging : stagings) {
      if (staging.outputs().stream().allMatch(output -> isWhole(output, stats, counts))) {
        whole.add(staging);
        written.addAll(staging.outputs());
      }
    }
    gates.passDiscarded(counts.discarded());
    for (Output output : written) {
      gates.passRecords(output.location(), counts.storedIn(plannedLocation(output)));
    }
    for (Staging staging : whole) {
      staging.assemble();
      requireWayClear(staging);
    }
    work.journal()
        .uninterrupted(
            () -> {
              for (Staging staging : whole) {
                commit(staging, counts);
              }
            });
  }

  @Override
  public void close() {
    detours.close();
    stagings.forEach(Staging::close);
    if (!uncommitted.isEmpty()) {
      String places = uncommitted.stream().map(Output::location).collect(joining(", "));
      work.channel().log(Level.BASIC, MESSAGES.get("uncommitted", places));
    }
  }

  private void group(List<Output> folders) throws IOException {
    folders.sort(Comparator.comparingInt(output -> output.target().depth()));
    Set<Place> places = new HashSet<>();
    for (Output output : folders) {
      if (!places.add(Place.of(output.target(), configuration))) {
        throw existing.refusal(output.target(), "twice", "");
      }
      if (existing.replaces(storerOf(output))) {
        requireNoStaleSchema(output);
      }
      if (!isAdopted(output)) {
        boolean exists = existing.exists(output.target(), configuration);
        if (exists) {
          existing.requireReplaceable(output.target(), storerOf(output), configuration);
        }
        Staging staging = new Staging(output, configuration);
        stagings.add(staging);
        if (exists) {
          approved.add(staging);
        }
      }
    }
  }

  /** A LOAD takes its schema as it is parsed, which is from the old output's .pig_schema. */
  private void requireNoStaleSchema(Output output) throws IOException {
    for (LOLoad load : Plans.loadsAwaiting(output.location(), plan)) {
      LogicalSchema old = load.getDeterminedSchema();
      if (load.getLoadFunc() instanceof PigStorage
          && old != null
          && !old.isEqual(output.store().getSchema(), true)) {
        throw existing.refusal(output.target(), "staleSchema", "");
      }
    }
  }

  private boolean isAdopted(Output output) throws IOException {
    for (Staging staging : stagings) {
      if (staging.adopt(output)) {
        return true;
      }
    }
    return false;
  }

  private void requireHarmless(Output output) throws IOException {
    Path path = output.path();
    if (path != null
        && Storers.deletesOnFailure(storerOf(output))
        && Place.isTaken(path, configuration)) {
      throw existing.refusal(path, "endangered", storerOf(output).getClass().getSimpleName());
    }
  }

  /** Looks again at a path that was free when the batch began. */
  private void requireWayClear(Staging staging) throws IOException {
    Output output = staging.outer();
    if (!approved.contains(staging) && Place.isTaken(output.target(), configuration)) {
      if (!existing.replaces(storerOf(output))) {
        throw existing.refusal(output.target(), "overtaken", "");
      }
      existing.requireReplaceable(output.target(), storerOf(output), configuration);
    }
  }

  private void commit(Staging staging, Counts counts) throws IOException {
    Output outer = staging.outer();
    staging.outputs().forEach(this::announce);
    try {
      staging.commit(existing.replaces(storerOf(outer)));
    } catch (java.nio.file.FileAlreadyExistsException
        | org.apache.hadoop.fs.FileAlreadyExistsException e) {
      throw existing.refusal(outer.target(), "overtaken", "");
    } catch (IOException e) {
      throw existing.refusal(outer.target(), "unmoved", e.getMessage());
    }
    uncommitted.removeAll(staging.outputs());
    existing.noteWritten(outer.target(), configuration);
    for (Output output : staging.outputs()) {
      report(output, counts);
    }
  }

  private void announce(Output output) {
    work.channel().send(SideEffect.of(MESSAGES.get("sideEffect", output.location())));
  }

  private void report(Output output, Counts counts) throws IOException {
    List<String> files = new ArrayList<>();
    if (output.isFolder() && work.settings().get(Setting.ADD_STORED_FILES)) {
      FileStatus top = output.target().getFileSystem(configuration).getFileStatus(output.target());
      for (FileStatus file : DataFiles.below(List.of(top), Integer.MAX_VALUE, configuration)) {
        files.add(file.getPath().toUri().toString());
      }
    }
    String alias = Objects.toString(output.store().getAlias(), "");
    Long records = counts.storedIn(plannedLocation(output));
    work.channel().send(DataStored.of(output.location(), alias, records, files));
  }

  private static boolean isWhole(Output output, PigStats stats, Counts counts) {
    return stats.isSuccessful() || counts.wasStored(plannedLocation(output));
  }

  /** The location by which Pig's statistics know it. */
  private static String plannedLocation(Output output) {
    return output.store().getFileSpec().getFileName();
  }

  private static StoreFuncInterface storerOf(Output output) {
    return output.store().getStoreFunc();
  }
}
