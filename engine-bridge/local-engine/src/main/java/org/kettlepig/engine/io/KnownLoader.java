package org.kettlepig.engine.io;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.TextInputFormat;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.builtin.JsonLoader;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.format.AvroFormat;
import org.kettlepig.engine.format.ColumnarFormat;
import org.kettlepig.engine.format.CsvFormat;
import org.kettlepig.engine.format.CsvOptions;
import org.kettlepig.engine.format.DirectFormat;
import org.kettlepig.engine.format.JsonFormat;
import org.kettlepig.engine.format.OrcFormat;
import org.kettlepig.engine.format.TextFiles;
import org.kettlepig.engine.plan.ThreadSafety;
import org.kettlepig.engine.plan.UsedColumns;
import org.kettlepig.engine.stats.TextFindings;
import org.kettlepig.engine.text.TextFormat;

/** Chooses how to read a load: without its loader, with it in ranges, or as Pig does. */
final class KnownLoader {
  private static final String PIG = "org.apache.pig.";

  /** These make each row from one line alone. */
  private static final Set<String> READ_SINGLE_LINES =
      Set.of(
          PIG + "builtin.PigStorage",
          PIG + "piggybank.storage.MyRegExLoader",
          PIG + "piggybank.storage.apachelog.CommonLogLoader",
          PIG + "piggybank.storage.apachelog.CombinedLogLoader");

  private final POLoad load;
  private final Class<?> type;
  private final UsedColumns used;
  private final boolean limited;
  private final @Nullable TextFiles lines;
  private final @Nullable TextFormat text;
  private final @Nullable DirectFormat direct;
  private boolean seesAllText;

  /** The loader has been told its location. */
  KnownLoader(
      POLoad load, LoadFunc loader, InputFormat<?, ?> format, UsedColumns used, Configuration conf)
      throws IOException {
    this.load = load;
    this.type = loader.getClass();
    this.used = used;
    limited = load.getLimit() >= 0 && load.getLimit() != Long.MAX_VALUE;
    boolean readsLines =
        format instanceof TextInputFormat
            && type.getName().startsWith(PIG)
            && TextFormat.hasUsualLines(conf);
    lines = readsLines ? new TextFiles(conf) : null;
    text = readsLines ? TextFormat.of(load).orElse(null) : null;
    direct = limited || load.getSignature() == null ? null : directFormat(loader).orElse(null);
    seesAllText = !limited && (text != null || direct != null);
  }

  private Optional<DirectFormat> directFormat(LoadFunc loader) throws IOException {
    if (lines == null) {
      boolean avro = type.getName().equals(PIG + "builtin.AvroStorage");
      return avro ? AvroFormat.of(loader, used) : Optional.empty();
    } else if (type == JsonLoader.class) {
      return JsonFormat.of(load, lines, used);
    }
    Optional<CsvOptions> csv = CsvOptions.of(type, load.getLFile().getFuncSpec());
    return csv.isEmpty() ? Optional.empty() : Optional.of(new CsvFormat(load, csv.get(), lines));
  }

  private @Nullable ColumnarFormat columnarFormat() {
    if (type.getName().equals(ThreadSafety.ORC_STORAGE)) {
      return new OrcFormat();
    }
    return ThreadSafety.isBundledParquet(type) ? ColumnarFormat.parquet(type) : null;
  }

  /** Empty if the split has to be read whole, by the loader. */
  Optional<MapSplit> split(PigSplit split, List<InputSplit> parts)
      throws IOException, InterruptedException {
    if (lines != null && !lines.canRead(parts)) {
      seesAllText = false;
      return Optional.empty();
    } else if (lines != null && text != null) {
      MapSplit whole = new LoaderSplit(load, split, UsedColumns.ALL);
      return Optional.of(new TextSplit(whole, parts, text, lines, load.getLimit()));
    }
    Predicate<Path> canCut = lines == null ? file -> true : lines::canCut;
    if (direct != null) {
      DirectFormat format = direct;
      int index = split.getSplitIndex();
      RangeSplit.Readers readers =
          ranges ->
              (subtask, pipeline) ->
                  BatchPump.read(format.newReader(index, subtask), ranges, subtask, pipeline);
      return Optional.of(
          new RangeSplit(split, parts, format.isDivisible(index) ? canCut : null, readers));
    }
    ColumnarFormat columnar = columnarFormat();
    if (limited
        || (columnar == null && !(lines != null && READ_SINGLE_LINES.contains(type.getName())))) {
      return Optional.empty();
    }
    UsedColumns selected = columnar == null ? UsedColumns.ALL : used;
    RangeSplit.Readers readers =
        ranges -> {
          PigSplit part =
              new PigSplit(ranges.toArray(new InputSplit[0]), 0, List.of(), split.getSplitIndex());
          part.setConf(split.getConf());
          return (subtask, pipeline) ->
              new LoaderSplit(load, part, selected)
                  .readBatches(columnar, ranges, subtask, pipeline);
        };
    return Optional.of(new RangeSplit(split, parts, canCut, readers));
  }

  /** Present if the engine itself reads all the text of the splits so far. */
  Optional<TextFindings> findings() {
    return seesAllText && lines != null ? Optional.of(lines.findings) : Optional.empty();
  }
}
