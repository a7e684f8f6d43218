package org.kettlepig.worker.step.transfers.jdbc;

import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.pig.FuncSpec;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.host.Databases;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.language.source.NearMatch;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.spi.DataSink;
import org.kettlepig.worker.spi.DataSource;
import org.kettlepig.worker.spi.PathUse;
import org.kettlepig.worker.spi.TransferKind;

/** The LOADs and STOREs that are {@code USING JdbcStorage('connection')}. */
public final class JdbcTransfers implements TransferKind {
  private static final Messages MESSAGES = Messages.of(JdbcTransfers.class);

  private final boolean forRun;
  private final EventChannel channel;
  private final Map<String, Database> databases = new HashMap<>();
  private List<File> registeredJars = List.of();

  public JdbcTransfers(boolean forRun, EventChannel channel) {
    this.forRun = forRun;
    this.channel = channel;
  }

  @Override
  public boolean owns(FuncSpec function) {
    return function.getClassName().equals(Databases.FUNCTION);
  }

  @Override
  public void useJars(List<File> registered) {
    registeredJars = registered;
  }

  @Override
  public @Nullable DataSource source(PathUse load) {
    return source(load, SourceText.of(load.location(), 0, 0));
  }

  @Override
  public @Nullable DataSource source(PathUse load, SourceText location) {
    List<String> arguments = argumentsOf(load, 1);
    return arguments.isEmpty()
        ? null
        : new JdbcSource(database(arguments.get(0)), location, channel);
  }

  @Override
  public @Nullable DataSink sink(PathUse store) {
    List<String> arguments = argumentsOf(store, 2);
    if (arguments.isEmpty()) {
      return null;
    }
    String mode = arguments.size() > 1 ? arguments.get(1).strip() : "append";
    if (!mode.matches("(?i)append|replace")) {
      throw refusal("mode", mode);
    }
    return new JdbcSink(
        database(arguments.get(0)), store.location().strip(), mode.equalsIgnoreCase("append"));
  }

  /** The failure with the message of this key, and the fix of {@code key.fix}. */
  static Failure refusal(String key, @Nullable Object... arguments) {
    return new Failure(diagnosis(key, arguments));
  }

  static Diagnosis diagnosis(String key, @Nullable Object... arguments) {
    return Diagnosis.of(MESSAGES, key, arguments);
  }

  /** The same for a name that was not found, with the nearest one as the fix if there is one. */
  static Failure notFound(Diagnosis diagnosis, String typed, List<String> known) {
    return new Failure(
        NearMatch.of(typed, known)
            .map(near -> diagnosis.withFix(MESSAGES.get("near", near)))
            .orElse(diagnosis));
  }

  /** Empty for another function. */
  private List<String> argumentsOf(PathUse use, int most) {
    FuncSpec function = use.function();
    if (function == null || !owns(function)) {
      return List.of();
    }
    String[] arguments = function.getCtorArgs();
    if (arguments == null || arguments.length == 0 || arguments.length > most) {
      throw refusal("arguments");
    }
    return List.of(arguments);
  }

  private Database database(String connection) {
    String name = connection.strip();
    return databases.computeIfAbsent(
        Database.isUrl(name) ? name : name.toLowerCase(Locale.ROOT),
        key -> new Database(name, forRun, channel, () -> registeredJars));
  }
}
