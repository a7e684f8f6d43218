package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** A DUMP has printed its last row. */
@AutoValue
public abstract class DumpEnded implements Fact {
  public abstract String alias();

  public abstract long records();

  public static DumpEnded of(String alias, long records) {
    return new AutoValue_DumpEnded(alias, records);
  }
}
