package org.kettlepig.worker.analysis.transfers;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import org.antlr.runtime.tree.Tree;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.parser.QueryParser;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Position;
import org.kettlepig.events.TransientFailures;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.language.syntax.StringLiterals;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.spi.DataSink;
import org.kettlepig.worker.spi.DataSource;
import org.kettlepig.worker.spi.TypedSource;

/** One LOAD that has a {@link DataSource}, or one STORE that has a {@link DataSink}. */
public final class Transfer {
  private static final Messages MESSAGES = Messages.of(Transfer.class);

  private final LatinStatement statement;
  private final Tree node;
  private final Tree string;
  private final @Nullable DataSource source;
  private final @Nullable DataSink sink;

  /** A call to a source or a sink. */
  public interface Call<T> {
    T call() throws IOException;
  }

  Transfer(
      LatinStatement statement,
      Tree node,
      Tree string,
      @Nullable DataSource source,
      @Nullable DataSink sink) {
    this.statement = statement;
    this.node = node;
    this.string = string;
    this.source = source;
    this.sink = sink;
  }

  public @Nullable DataSource source() {
    return source;
  }

  public @Nullable DataSink sink() {
    return sink;
  }

  public String name() {
    return source != null ? source.name() : Objects.requireNonNull(sink).name();
  }

  /** As the script has it, so it may hold a password. Empty where the STORE stands for a DUMP. */
  public String location() {
    return name().isEmpty() ? "" : StringLiterals.valueOf(string.getText());
  }

  public Position position() {
    return statement.positionAt(statement.startOf(string));
  }

  /** Whether a part of the location or of the function's arguments is known only to a run. */
  public boolean dependsOnUnknownValue() {
    return statement.textOf(node).has(SourceText.UNKNOWN);
  }

  /** Whether the LOAD has an AS. */
  public boolean declaresFields() {
    return declaredFields() != null;
  }

  /** The schema of a table, with the names that the script sees. Null if it is not known. */
  public @Nullable Schema schemaOf(TypedSource table) {
    Schema schema = get(() -> Optional.ofNullable(table.schema())).orElse(null);
    if (schema == null) {
      return null;
    }
    Schema named = FieldNames.forPig(schema);
    Tree declared = declaredFields();
    if (declared != null && declared.getChildCount() != schema.size()) {
      String names = named.getFields().stream().map(field -> field.alias).collect(joining(", "));
      throw new Failure(
          Diagnosis.of(MESSAGES, "as", declared.getChildCount(), name(), schema.size(), names)
              .at(position()));
    }
    return named;
  }

  /** Makes the call, and gives its failure this statement's position. */
  public <T> T get(Call<T> call) {
    try {
      return call.call();
    } catch (Failure e) {
      throw e.diagnosis().position() == null ? new Failure(e.diagnosis().at(position())) : e;
    } catch (IOException | UncheckedIOException e) {
      String cause =
          MESSAGES.get(source != null ? "unreadable" : "unwritable", name(), e.getMessage());
      throw new Failure(
          Diagnosis.of(cause).at(position()).transientIf(TransientFailures.isTransient(e)), e);
    }
  }

  public void run(Journal.Action action) {

    get(
        () -> {
          action.run();
          return true;
        });
  }

  /** See {@link LatinStatement#redirected}. */
  public SourceText rewritten(
      SourceText text, @Nullable String location, @Nullable String function) {
    return statement.redirected(text, node, location, function);
  }

  private @Nullable Tree declaredFields() {
    return LatinStatement.childrenOf(node, QueryParser.AS).findFirst().orElse(null);
  }
}
