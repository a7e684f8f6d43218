package org.kettlepig.worker.backend.webhcat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.DataRead;
import org.kettlepig.events.DataStored;
import org.kettlepig.events.DirectWrite;
import org.kettlepig.events.Discarded;
import org.kettlepig.events.Level;
import org.kettlepig.events.SideEffect;
import org.kettlepig.events.Warning;
import org.kettlepig.settings.GateColumn;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.worker.pigcompat.files.CanonicalPath;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.spi.StagedPaths;
import org.kettlepig.worker.step.outputs.DataGates;
import org.kettlepig.worker.step.outputs.OutputCount;
import org.kettlepig.worker.step.outputs.StagedFolders;
import org.kettlepig.worker.step.outputs.existing.ExistingOutputs;
import org.kettlepig.worker.step.outputs.storers.StoreTarget;

/** The outputs of one WebHCat job, from before it is submitted until they are committed. */
final class RemoteOutputs implements AutoCloseable {
  private final RemoteBatch batch;
  private final ExistingOutputs existing;
  private final Configuration configuration;
  private final EventChannel channel;
  private final StagedFolders folders;
  private Map<StoreTarget, Path> staged = Map.of();

  RemoteOutputs(
      RemoteBatch batch,
      Settings settings,
      ExistingOutputs existing,
      Journal journal,
      Configuration configuration,
      EventChannel channel) {
    this.batch = batch;
    this.existing = existing;
    this.configuration = configuration;
    this.channel = channel;
    this.folders = new StagedFolders(settings, existing, journal, configuration, channel);
  }

  /**
   * Refuses a gate or a replacement that could not be carried out.
   *
   * @param loaders the name of each LOAD's function, by its location
   */
  static void requireHonoured(
      Settings settings, List<RemoteBatch> batches, Map<String, String> loaders) {
    Optional<String> needsStaging =
        Stream.of(
                Setting.EXISTING_OUTPUT,
                Setting.MIN_RECORDS,
                Setting.MAX_DISCARDED,
                Setting.OUTPUT_GATES)
            .filter(setting -> !settings.isDefault(setting))
            .map(Setting::label)
            .findFirst();
    for (RemoteBatch batch : batches) {
      for (RemoteBatch.Access store : batch.stores()) {
        if (store.staged == null && needsStaging.isPresent()) {
          throw WebHcatBackend.refusal(
              "unstaged", store.position(), needsStaging.get(), store.location);
        }
      }
    }
    if (!settings.isDefault(Setting.MAX_DISCARDED)
        && (loaders.values().stream().anyMatch(name -> name.endsWith("JsonLoader"))
            || batches.stream().allMatch(batch -> batch.stores().isEmpty()))) {
      throw WebHcatBackend.refusal("uncounted", null, Setting.MAX_DISCARDED.label());
    }
    if (loaders.size() != 1
        && settings.get(Setting.OUTPUT_GATES).stream()
            .anyMatch(gate -> gate.limit(GateColumn.MAX_PERCENT).isPresent())) {
      throw WebHcatBackend.refusal("share", null, GateColumn.MAX_PERCENT.label());
    }
  }

  /** Makes the staging folders, and returns the new value of each string that names an output. */
  Map<Tree, String> open() throws IOException {
    batch.inputs().stream().filter(input -> !input.isEmpty()).forEach(existing::noteRead);
    staged = folders.open(batch.stagedFolders());
    folders.expectCommit();
    Map<Tree, String> locations = new HashMap<>();
    Stream.concat(batch.stores().stream(), batch.loads().stream())
        .filter(access -> access.staged != null)
        .forEach(access -> locations.put(access.string, sentLocation(access)));
    for (RemoteBatch.Access store : batch.stores()) {
      if (store.staged == null) {
        channel.send(SideEffect.of(WebHcatBackend.MESSAGES.get("sideEffect", store.location)));
        channel.log(Level.BASIC, WebHcatBackend.MESSAGES.get("direct", store.location));
        channel.send(DirectWrite.of(store.location));
      }
    }
    return locations;
  }

  /** If some jobs have failed, only the outputs that Pig reports as stored are committed. */
  void finish(boolean succeeded, RemoteLog log, DataGates gates) throws IOException {
    log.read()
        .forEach(
            (input, records) ->
                channel.send(DataRead.of(StagedPaths.unstaged(input), records.orElse(null))));
    reportDiscarded(log.discarded());
    List<StoreTarget> complete =
        folders.select(output -> succeeded || log.wasStored(sentLocation(output)));
    List<OutputCount> counts = new ArrayList<>();
    for (RemoteBatch.Access store : batch.stores()) {
      Long records = log.storedIn(sentLocation(store));
      StoreTarget folder = store.staged;
      if (folder == null && (succeeded || log.wasStored(store.location))) {
        channel.send(DataStored.of(store.location, store.alias, records, List.of(), null));
      } else if (folder != null && complete.contains(folder)) {
        requireWritten(store, folder, records);
        counts.add(
            OutputCount.of(store.alias, store.location, folder.location(), records, read(log)));
      }
    }
    if (batch.readsData()) {
      gates.checkDiscarded(log.discarded());
    }
    gates.checkOutputs(counts);
    folders.commit(folders.assemble(output -> log.storedIn(sentLocation(output))), () -> {});
  }

  @Override
  public void close() {
    folders.close();
  }

  private void reportDiscarded(@Nullable Long count) {
    if (count == null) {
      channel.send(Discarded.unknown());
    } else if (count > 0) {
      channel.send(Discarded.of(count));
      channel.send(Warning.of(WebHcatBackend.MESSAGES.count("discarded", count)));
    }
  }

  /** An exit value of 0 alone must not replace an output with an empty folder. */
  private void requireWritten(RemoteBatch.Access store, StoreTarget folder, @Nullable Long records)
      throws IOException {
    Path path = Objects.requireNonNull(staged.get(folder));
    if (!Long.valueOf(0).equals(records) && !CanonicalPath.isTaken(path, configuration)) {
      throw WebHcatBackend.refusal("unwritten", store.position(), store.location);
    }
  }

  /** The log does not say which input an output is made from, so this is known only for one. */
  private static @Nullable Long read(RemoteLog log) {
    return log.read().size() == 1 ? log.read().values().iterator().next().orElse(null) : null;
  }

  private String sentLocation(RemoteBatch.Access access) {
    return access.staged == null ? access.location : sentLocation(access.staged);
  }

  private String sentLocation(StoreTarget output) {
    return Objects.requireNonNull(staged.get(output)).toUri().getPath();
  }
}
