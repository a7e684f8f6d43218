package org.kettlepig.worker.analysis.check;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.pig.builtin.PigStorage;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Finding;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.analysis.transfers.Transfer;
import org.kettlepig.worker.analysis.transfers.TransferFinder;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.pigcompat.files.TableStorage;
import org.kettlepig.worker.spi.DataSink;
import org.kettlepig.worker.spi.DataSource;
import org.kettlepig.worker.spi.FileSource;
import org.kettlepig.worker.spi.FormatSink;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.spi.TableSink;
import org.kettlepig.worker.spi.TypedSource;

/** Checks the sources and sinks of a script's statements, without reading or writing any data. */
final class TransferCheck {
  private static final Messages MESSAGES = Messages.of(TransferCheck.class);

  private final TransferFinder finder;
  private final FileEffects files;
  private final RegisteredCode code;
  private final boolean forRun;
  private final List<Finding> findings;

  /** The sinks of the batch that is being gathered. */
  private final List<DataSink> pending = new ArrayList<>();

  private boolean hasDelivered;
  private boolean offline;

  TransferCheck(
      TransferFinder finder,
      FileEffects files,
      RegisteredCode code,
      List<Finding> findings,
      boolean forRun) {
    this.forRun = forRun;
    this.finder = finder;
    this.files = files;
    this.code = code;
    this.findings = findings;
  }

  /** Returns the statement with functions that the planner can load, or null if it is refused. */
  @Nullable LatinStatement check(LatinStatement statement) throws IOException {
    List<Transfer> transfers;
    try {
      transfers = finder.find(statement);
    } catch (Failure e) {
      report(e, !statement.text().has(SourceText.UNKNOWN));
      return null;
    }
    SourceText text = statement.text();
    for (Transfer transfer : transfers) {
      Schema schema = examine(transfer);
      if (schema != null) {
        text = transfer.rewritten(text, null, TableStorage.loader(schema));
      } else if (transfer.source() instanceof TypedSource
          || transfer.sink() instanceof TableSink
          || transfer.sink() instanceof FormatSink) {
        text = transfer.rewritten(text, null, PigStorage.class.getName());
      }
    }
    for (Transfer transfer : transfers) {
      Optional.ofNullable(transfer.sink()).ifPresent(pending::add);
    }
    return transfers.isEmpty() ? statement : new LatinStatement(statement.file(), text);
  }

  /** From now on a source or a sink is asked for nothing but its name. */
  void contactNoServer() {
    offline = true;
  }

  void endBatch() {
    hasDelivered |= !pending.isEmpty();
    pending.clear();
  }

  /** Returns the schema of a table that is loaded, if that is known. */
  private @Nullable Schema examine(Transfer transfer) {
    DataSource source = transfer.source();
    DataSink sink = transfer.sink();
    if (offline || transfer.dependsOnUnknownValue()) {
      return null;
    }
    if (source != null && pending.stream().anyMatch(earlier -> earlier.feeds(source))) {
      refuse(transfer, "transfer.unfinished");
      return null;
    }
    if (sink != null && pending.stream().anyMatch(earlier -> conflict(earlier, sink))) {
      refuse(transfer, "transfer.twice");
      return null;
    }
    try {
      if (source instanceof TypedSource) {
        return transfer.schemaOf((TypedSource) source);
      } else if (source instanceof FileSource) {
        transfer.run(((FileSource) source)::check);
        for (String file : ((FileSource) source).localFiles()) {
          files.paths().add(PathUse.of(PathUse.Kind.LOAD, file, null, transfer.position()));
        }
      } else if (sink != null) {
        transfer.run(sink::check);
      }
    } catch (Failure e) {
      // An earlier command, batch or REGISTER may supply what is missing now. What is out of reach
      // at
      // design time may be in reach of the run.
      boolean mayChange = files.hasWriters() || hasDelivered || code.mayGetMoreJars();
      report(e, !mayChange && (forRun || !e.diagnosis().isTransient()));
    }
    return null;
  }

  private static boolean conflict(DataSink one, DataSink other) {
    return one.name().equals(other.name()) && !(one.appends() && other.appends());
  }

  private void refuse(Transfer transfer, String key) {
    findings.add(
        Finding.of(
            Finding.Severity.ERROR,
            Diagnosis.of(MESSAGES, key, transfer.name()).at(transfer.position())));
  }

  private void report(Failure failure, boolean certain) {
    findings.add(
        Finding.of(
            certain ? Finding.Severity.ERROR : Finding.Severity.NOT_CHECKED, failure.diagnosis()));
  }
}
