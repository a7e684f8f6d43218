package org.kettlepig.worker.step.transfers.rows;

import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.joda.time.DateTime;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Column;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Rows;
import org.kettlepig.events.Warning;
import org.kettlepig.questions.RowsWanted;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.spi.TableSource;

/** The result rows that reached the entry, which the host sends a page at a time. */
final class RowSource implements TableSource {
  private static final Messages MESSAGES = Messages.of(RowSource.class);

  private final boolean inRun;
  private final EventChannel channel;
  private @Nullable List<Column> columns;

  RowSource(boolean inRun, EventChannel channel) {
    this.inRun = inRun;
    this.channel = channel;
  }

  @Override
  public String name() {
    return Rows.LOCATION;
  }

  @Override
  public @Nullable Schema schema() {
    if (inRun && columns == null) {
      columns = channel.ask(new RowsWanted(0, 0)).columns();
    }
    if (columns == null || columns.isEmpty()) {
      return null;
    }
    Schema schema = new Schema();
    for (Column column : columns) {
      schema.add(
          new Schema.FieldSchema(column.name(), DataType.findTypeByName(column.type().pigType())));
    }
    return schema;
  }

  @Override
  public Diagnosis explainUnknownSchema() {
    return Diagnosis.of(MESSAGES, inRun ? "none" : "preview");
  }

  @Override
  public void read(RowWriter rows, long limit) throws IOException {
    if (!inRun) {
      throw new Failure(MESSAGES, "preview");
    }
    Set<String> shortened = new LinkedHashSet<>();
    int read = 0;
    Rows page = channel.ask(new RowsWanted(0, limit));
    while (!page.values().isEmpty()) {
      for (List<@Nullable Object> row : page.values()) {
        rows.write(tupleOf(row, page.columns(), shortened));
      }
      read += page.values().size();
      page = channel.ask(new RowsWanted(read, limit - read));
    }
    if (!shortened.isEmpty()) {
      channel.send(Warning.of(MESSAGES.get("nanoseconds", String.join(", ", shortened))));
    }
  }

  /** Whether the script has loaded a Timestamp field of this name. */
  boolean hasTimestamp(String name) {
    return columns != null
        && columns.stream()
            .anyMatch(
                column -> column.type() == Column.Type.TIMESTAMP && column.name().equals(name));
  }

  @SuppressWarnings("JavaUtilDate") // The hosts' class for a date.
  private static Tuple tupleOf(
      List<@Nullable Object> row, List<Column> columns, Set<String> shortened) {
    for (int i = 0; i < row.size(); i++) {
      Object value = row.get(i);
      if (value instanceof Date) {
        row.set(i, new DateTime(((Date) value).getTime()));
      } else if (value instanceof byte[]) {
        row.set(i, new DataByteArray((byte[]) value));
      } else if (value instanceof Instant) {
        row.set(i, new DateTime(((Instant) value).toEpochMilli()));
        if (!((Instant) value).truncatedTo(ChronoUnit.MILLIS).equals(value)) {
          shortened.add(columns.get(i).name());
        }
      }
    }
    return TupleFactory.getInstance().newTupleNoCopy(row);
  }
}
