package org.kettlepig.adapter;

import static java.util.stream.Collectors.joining;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Column;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Rows;
import org.kettlepig.text.Messages;

/** The result rows that reached the entry. They are looked at only if the script asks for them. */
final class IncomingRows {
  private static final Messages MESSAGES = Messages.of(IncomingRows.class);

  /** By the hosts' numbers. Any other type, such as an Internet address, is taken as text. */
  private static final Map<Integer, Column.Type> TYPES =
      Map.of(
          1, Column.Type.NUMBER,
          2, Column.Type.TEXT,
          3, Column.Type.DATE,
          4, Column.Type.BOOLEAN,
          5, Column.Type.INTEGER,
          6, Column.Type.BIG_NUMBER,
          8, Column.Type.BINARY,
          9, Column.Type.TIMESTAMP);

  private final List<JobRow> rows;
  private @Nullable Rows converted;

  IncomingRows(List<JobRow> rows) {
    this.rows = rows;
  }

  /**
   * Returns the rows, whose values are converted when they are read.
   *
   * @throws Failure unless all rows have the same fields
   */
  synchronized Rows get() {
    if (converted == null) {
      List<Column> columns = rows.isEmpty() ? List.of() : columnsOf(rows.get(0));
      requireAlike(columns);
      converted = Rows.of("", columns, new Values(columns));
    }
    return converted;
  }

  @SuppressWarnings("ReferenceEquality")
  private void requireAlike(List<Column> first) {
    for (int i = 1; i < rows.size(); i++) {
      JobRow row = rows.get(i);
      if (row.layout() != rows.get(i - 1).layout() && !columnsOf(row).equals(first)) {
        throw new Failure(MESSAGES, "rows.unlike", i + 1, shown(columnsOf(row)), shown(first));
      }
    }
  }

  private static List<Column> columnsOf(JobRow row) {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < row.size(); i++) {
      Column.Type type = TYPES.getOrDefault(row.type(i), Column.Type.TEXT);
      columns.add(Column.of(Objects.toString(row.name(i), ""), type, type.pigType()));
    }
    return columns;
  }

  private static String shown(List<Column> columns) {
    return columns.stream()
        .map(column -> column.name() + ":" + column.pigType())
        .collect(joining(", "));
  }

  private static @Nullable Object valueOf(JobRow row, int field, Column.Type type)
      throws Exception {
    Object value = row.value(field);
    if (value == null || type.valueClass().isInstance(value)) {
      return value;
    }
    if (type == Column.Type.TIMESTAMP) {
      // A java.sql.Timestamp gives its nanoseconds this way.
      return ((Date) value).toInstant();
    }
    return type == Column.Type.TEXT ? row.text(field) : type.valueClass().cast(value);
  }

  private final class Values extends AbstractList<List<@Nullable Object>> {
    private final List<Column> columns;

    Values(List<Column> columns) {
      this.columns = columns;
    }

    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public List<@Nullable Object> get(int index) {
      JobRow row = rows.get(index);
      List<@Nullable Object> values = new ArrayList<>(columns.size());
      for (Column column : columns) {
        try {
          values.add(valueOf(row, values.size(), column.type()));
        } catch (Exception e) {
          String reason = String.valueOf(e.getMessage()).strip();
          throw new Failure(
              Diagnosis.of(MESSAGES, "rows.unreadable", column.name(), index + 1, reason), e);
        }
      }
      return values;
    }
  }
}
