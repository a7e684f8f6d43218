package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a DUMP or a preview. */
@AutoValue
public abstract class Rows implements Fact {
  public abstract String alias();

  public abstract List<Column> columns();

  /** One list for each row, as long as {@link #columns}. */
  public abstract List<List<@Nullable Object>> values();

  public static Rows of(String alias, List<Column> columns, List<List<@Nullable Object>> values) {
    return new AutoValue_Rows(alias, List.copyOf(columns), List.copyOf(values));
  }
}
