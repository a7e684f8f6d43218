package org.kettlepig.worker.step.trial;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.pig.PigWarning;
import org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil;
import org.apache.pig.builtin.JsonStorage;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.impl.PigContext;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.newplan.logical.visitor.InputOutputFileValidatorVisitor;
import org.apache.pig.tools.pigstats.PigStats;
import org.apache.pig.tools.pigstats.mapreduce.SimplePigStats;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Position;
import org.kettlepig.request.Request;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.analysis.check.ScriptScanner;
import org.kettlepig.worker.analysis.transfers.TransferFinder;
import org.kettlepig.worker.language.expansion.Script;
import org.kettlepig.worker.language.expansion.StatementVisitor;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.pigcompat.LogicalPlans;
import org.kettlepig.worker.pigcompat.files.CanonicalPath;
import org.kettlepig.worker.pigcompat.files.TableStorage;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.spi.BatchStep;
import org.kettlepig.worker.spi.DataSink;
import org.kettlepig.worker.spi.DataSource;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.spi.TransferKind;
import org.kettlepig.worker.step.comparison.OutputTraits;
import org.kettlepig.worker.step.comparison.RecordedOutput;
import org.kettlepig.worker.step.comparison.TrialRecord;
import org.kettlepig.worker.step.outputs.storers.StoreTarget;
import org.kettlepig.worker.step.statistics.BatchCounts;

/**
 * One trial. It rewrites the script for the check and again for the run, is the source of the
 * tables that it puts in the place of real ones, and records each batch.
 */
public final class Trial implements Script.Rewriter, TransferKind, BatchStep {
  private static final Messages MESSAGES = Messages.of(Trial.class);
  private static final Pattern DIRECTIVE = Pattern.compile("(?i)%(?:declare|default)\\s+(\\w+)");

  private final Request.Trial request;
  private final File folder;
  private final List<TransferKind> kinds;
  private final PigContext context;
  private final EventChannel channel;
  private final Map<String, Long> warnings = new HashMap<>();
  private List<TrialOutput> outputs = List.of();
  private @Nullable TrialInputs inputs;

  /** The kinds are asked what a LOAD or STORE names. Their sinks are never used. */
  public Trial(
      Request.Trial request,
      File folder,
      List<TransferKind> kinds,
      PigContext context,
      EventChannel channel) {
    this.request = request;
    this.folder = folder;
    this.kinds = kinds;
    this.context = context;
    this.channel = channel;
  }

  /** The failure with the message of this key, and the fix of {@code key.fix}. */
  static Failure refusal(String key, @Nullable Position position, Object... arguments) {
    return new Failure(Diagnosis.of(MESSAGES, key, arguments).at(position));
  }

  /** In the order of the script. */
  public List<RecordedOutput> outputs() {
    return outputs.stream().flatMap(output -> Stream.ofNullable(output.recorded)).collect(toList());
  }

  public TrialRecord record() {
    return TrialRecord.of(outputs(), warnings);
  }

  @Override
  public void rewrite(Script.Walk walk, StatementVisitor target) throws IOException {
    TransferFinder finder = new TransferFinder(kinds);
    File directory = new File(request.settings().get(Setting.WORKING_DIRECTORY));
    // The check comes before the script's SETs, which may hold the keys of a bucket.
    boolean onlyLocal = request.isTest() || target instanceof ScriptScanner;
    FileOverlay files = new FileOverlay(directory, onlyLocal, this::configuration);
    inputs = new TrialInputs(request, folder, finder, files, this::configuration, channel);
    TrialRewriter rewriter =
        new TrialRewriter(request, folder, finder, files, inputs, channel, target);
    outputs = rewriter.outputs;
    walk.into(rewriter);
    rewriter.end();
  }

  /** A command in backticks is not run. A parameter of the same name stands in for its output. */
  @Override
  public String outputOf(SourceText command, Position position) {
    Matcher directive = DIRECTIVE.matcher(position.text());
    String name = directive.find() ? directive.group(1) : "NAME";
    return request.settings().get(Setting.PARAMETERS).stream()
        .filter(parameter -> parameter.name().equals(name))
        .map(NamedValue::value)
        .findAny()
        .orElseThrow(() -> refusal("backticks", position, name));
  }

  @Override
  public @Nullable DataSource source(PathUse load) {
    return inputs == null ? null : inputs.tableAt(load.location());
  }

  @Override
  public @Nullable DataSink sink(PathUse store) {
    return null;
  }

  @Override
  public PigStats around(LogicalPlan plan, Rest rest) throws IOException {
    Map<TrialOutput, OutputTraits> kept = new HashMap<>();
    for (LOStore store : LogicalPlans.stores(plan)) {
      String location = store.getFileSpec().getFileName();
      TrialOutput output = outputAt(location).orElse(null);
      boolean ofRows = output != null && location.equals(CanonicalPath.locationOf(output.rows()));
      // A storer that changes the location it is given has none of our folders.
      if (output == null || !(ofRows || StoreTarget.of(store, configuration()).isFolder())) {
        throw output == null
            ? refusal("direct", null, MESSAGES.get("store", location))
            : refusal("direct", output.position, output.name);
      }
      OutputTraits traits = OutputTraits.of(store, this::loadsSums);
      output.hasSums = traits.hasSums();
      if (ofRows) {
        kept.put(output, traits);
      } else {
        output.isText =
            store.getStoreFunc() instanceof PigStorage
                || store.getStoreFunc() instanceof JsonStorage;
      }
    }
    // It gives each storer its schema. The session has kept Pig from running it.
    new InputOutputFileValidatorVisitor(plan, context).visit();
    PigStats stats = rest.launch();
    kept.forEach(
        (output, traits) ->
            output.recorded =
                RecordedOutput.of(
                    output.name,
                    output.folder.getName(),
                    traits,
                    output.isText,
                    stats instanceof SimplePigStats));
    BatchCounts counts = new BatchCounts(stats, context);
    for (PigWarning kind : PigWarning.values()) {
      warnings.merge(kind.name(), counts.warnings(kind), Long::sum);
    }
    return stats;
  }

  private Optional<TrialOutput> outputAt(String location) {
    return outputs.stream()
        .filter(
            output ->
                location.equals(CanonicalPath.locationOf(output.files()))
                    || location.equals(CanonicalPath.locationOf(output.rows())))
        .findAny();
  }

  /** A table is loaded from a copy, whose name does not say which output it came from. */
  private boolean loadsSums(LOLoad load) {
    String location = load.getFileSpec().getFileName();
    return outputs.stream()
        .anyMatch(
            output ->
                output.hasSums
                    && (output.sink == null
                        ? location.contains(CanonicalPath.locationOf(output.files()))
                        : load.getFileSpec().getFuncName().equals(TableStorage.class.getName())));
  }

  private Configuration configuration() {
    return ConfigurationUtil.toConfiguration(context.getProperties());
  }
}
