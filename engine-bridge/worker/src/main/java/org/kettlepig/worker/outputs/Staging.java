package org.kettlepig.worker.outputs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Level;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.journal.Journal;

/** An output on its way, with the outputs of the same batch that lie within it. */
final class Staging {
  private final Output outer;
  private final StagingArea area;
  private final Configuration configuration;
  private final Map<Output, Path> staged = new LinkedHashMap<>();
  private Journal.@Nullable Step strikeOut;

  Staging(Output outer, Configuration configuration) throws IOException {
    this.outer = outer;
    this.area = StagingArea.beside(outer.target(), configuration);
    this.configuration = configuration;
    staged.put(outer, area.staged(outer.target()));
  }

  Output outer() {
    return outer;
  }

  List<Output> outputs() {
    return new ArrayList<>(staged.keySet());
  }

  Path pathOf(Output output) {
    return Objects.requireNonNull(staged.get(output));
  }

  /** Takes an output that lies within this one. The shallower ones must come first. */
  boolean adopt(Output inner) throws IOException {
    if (!Place.of(outer.target(), configuration).holds(Place.of(inner.target(), configuration))) {
      return false;
    }
    staged.put(inner, area.stagedWithin(outer.target(), wayTo(inner), staged.size()));
    return true;
  }

  void open(Work work) throws IOException {
    work.journal()
        .uninterrupted(
            () -> {
              strikeOut = work.journal().record(area, configuration);
              area.open(configuration, line -> work.channel().log(Level.DETAILED, line));
            });
  }

  /** Moves the inner outputs into the outer one, so that one rename commits them all. */
  void assemble() throws IOException {
    FileSystem fs = outer.target().getFileSystem(configuration);
    for (Output output : outputs()) {
      if (!fs.exists(pathOf(output))) {
        // A storer without a committer makes no folder for no rows.
        fs.mkdirs(pathOf(output));
      }
      if (!output.equals(outer)) {
        Path within = Place.child(pathOf(outer), wayTo(output));
        fs.mkdirs(within.getParent());
        StagingArea.move(fs, pathOf(output), within);
      }
    }
  }

  void commit(boolean replace) throws IOException {
    area.commit(outer.target(), replace, configuration);
  }

  /** Removes the area, with the old output or with the uncommitted new one. */
  void close() {
    if (strikeOut == null) {
      return;
    }
    try {
      area.clear(configuration);
      strikeOut.run();
    } catch (IOException stillInTheJournal) {
      // The worker tries again as it ends, and then says what remains.
    }
  }

  private String wayTo(Output inner) throws IOException {
    return Place.of(outer.target(), configuration).wayTo(Place.of(inner.target(), configuration));
  }
}
