package org.kettlepig.worker.step.outputs.existing;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.pig.StoreFuncInterface;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Failure;
import org.kettlepig.request.Locations;
import org.kettlepig.request.ScriptInput;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.worker.pigcompat.files.CanonicalPath;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.step.outputs.commit.AbandonedAreas;
import org.kettlepig.worker.step.outputs.storers.StoreTarget;
import org.kettlepig.worker.step.outputs.storers.Storers;

/**
 * Applies the setting "If the output exists", taking into account what the script reads and what it
 * has written.
 */
public final class ExistingOutputs {

  private final Settings settings;
  private final String serverFolder;
  private final EventChannel channel;
  private final NeededFiles needed;
  private final Set<String> read = new LinkedHashSet<>();
  private final List<CanonicalPath> written = new ArrayList<>();
  private final Set<Path> searched = new LinkedHashSet<>();
  private final Map<Path, Set<String>> inputsByOutput = new HashMap<>();
  private final Map<Path, PathUse> statements = new HashMap<>();

  public ExistingOutputs(ScriptInput input, EventChannel channel, NeededFiles needed) {
    this.settings = input.settings();
    this.serverFolder = input.serverFolder();
    this.channel = channel;
    this.needed = needed;
  }

  /** Notes what the script's text says of a STORE, which its batch's plan may not show. */
  void noteStore(Path target, Collection<String> inputs, PathUse store) {
    inputsByOutput.computeIfAbsent(target, path -> new LinkedHashSet<>()).addAll(inputs);
    statements.putIfAbsent(target, store);
  }

  /** What follows INTO, where that is known. */
  public String nameInScript(StoreTarget output) {
    PathUse store = statements.get(output.path());
    return store == null ? output.location() : store.location();
  }

  /** Whether the script replaces a folder with what it has made from that folder. */
  public boolean updatesInPlace(StoreTarget output) {
    return Storers.overwrites(output.storer())
        && read.contains(CanonicalPath.locationOf(output.target()));
  }

  public void noteRead(String location) {
    read.add(location);
  }

  public void noteWritten(Path target, Configuration configuration) throws IOException {
    written.add(CanonicalPath.of(target, configuration));
  }

  public boolean replaces(StoreFuncInterface storer) {
    return settings.get(Setting.EXISTING_OUTPUT).equals("replace") || Storers.overwrites(storer);
  }

  /**
   * Whether the path exists. Interrupted commits beside it are recovered first, since one may have
   * moved an old output aside.
   */
  public boolean exists(Path target, Configuration configuration) throws IOException {
    if (!target.isRoot() && searched.add(target.getParent())) {
      AbandonedAreas.recoverBeside(target, configuration, channel);
    }
    return CanonicalPath.isTaken(target, configuration);
  }

  /** Throws if the qualified path is in the folder that a server has made for an exported job. */
  public void requireOutsideServerFolder(Path target, Configuration configuration)
      throws IOException {
    if (!serverFolder.isEmpty()
        && Locations.isLocal(target.toUri())
        && CanonicalPath.of(new Path(new File(serverFolder).toURI()), configuration)
            .holds(CanonicalPath.of(target, configuration))) {
      throw refusal(target, "inServerFolder", Setting.WORKING_DIRECTORY.label());
    }
  }

  /** Throws unless the existing path may be replaced. */
  public void requireReplaceable(
      Path target, StoreFuncInterface storer, Configuration configuration) throws IOException {
    CanonicalPath place = CanonicalPath.of(target, configuration);
    boolean scriptOverwrites = Storers.overwrites(storer);
    if (!scriptOverwrites && written.stream().anyMatch(place::holds)) {
      throw refusal(target, "ownOutput", "");
    }
    Set<String> inputs = new LinkedHashSet<>(read);
    inputs.addAll(inputsByOutput.getOrDefault(target, Set.of()));
    if (scriptOverwrites) {
      // Pig lets a script that says -overwrite update a folder in place.
      inputs.removeIf(input -> input.equals(CanonicalPath.locationOf(target)));
    }
    String objection =
        ReplaceGuard.objection(
            target, inputs, needed.possiblyIn(target, configuration), configuration);
    try {
      ReplaceRules.requireReplaceable(
          CanonicalPath.locationOf(target), objection, replaces(storer));
    } catch (Failure e) {
      throw atStore(target, e);
    }
  }

  /**
   * The failure for a refused output. The messages KEY and KEY.fix both get the path and the
   * detail.
   */
  public Failure refusal(Path target, String key, @Nullable String detail) {
    return atStore(target, ReplaceRules.refusal(key, CanonicalPath.locationOf(target), detail));
  }

  private Failure atStore(Path target, Failure refusal) {
    PathUse store = statements.get(target);
    return new Failure(refusal.diagnosis().at(store == null ? null : store.position()));
  }
}
