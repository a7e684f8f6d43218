package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import org.jspecify.annotations.Nullable;

/** An input of the script. */
@AutoValue
public abstract class DataRead implements Fact {
  public abstract String location();

  /** Null where the count is unknown. */
  public abstract @Nullable Long records();

  public static DataRead of(String location, @Nullable Long records) {
    return new AutoValue_DataRead(location, records);
  }
}
