package org.kettlepig.worker.step.transfers.rows;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Rows;
import org.kettlepig.request.ScriptInput;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.interpreter.rows.ResultRows;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.spi.DataSink;
import org.kettlepig.worker.spi.DataSource;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.spi.TransferKind;

/** Takes the LOADs and STOREs of {@code kettle:rows}. */
public final class RowTransfers implements TransferKind {
  private static final Messages MESSAGES = Messages.of(RowTransfers.class);

  private final ScriptInput input;
  private final EventChannel channel;
  private final RowSource source;

  public RowTransfers(ScriptInput input, EventChannel channel) {
    this.input = input;
    this.channel = channel;
    this.source = new RowSource(input.isForRun(), channel);
  }

  @Override
  public @Nullable DataSource source(PathUse load) {
    return namesRows(load) ? source : null;
  }

  @Override
  public @Nullable DataSink sink(PathUse store) {
    boolean dump = store.location().equals(ResultRows.DUMP_LOCATION);
    if (!dump && !namesRows(store)) {
      return null;
    }
    if (!dump && !input.settings().get(Setting.BLOCKING)) {
      throw new Failure(MESSAGES, "background", Setting.BLOCKING.label());
    }
    return new RowSink(dump, source, input.settings(), channel);
  }

  /** A USING is ignored, so that one statement serves for the rows and, by a parameter, a file. */
  private static boolean namesRows(PathUse use) {
    String location = use.location();
    if (location.equals(Rows.LOCATION)) {
      return true;
    }
    if (location.strip().toLowerCase(Locale.ROOT).startsWith("kettle:")) {
      throw new Failure(MESSAGES, "misspelt", location);
    }
    return false;
  }
}
