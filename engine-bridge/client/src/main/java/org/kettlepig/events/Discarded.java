package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import org.jspecify.annotations.Nullable;

/** Values that Pig turned into nulls, or records that it dropped. */
@AutoValue
public abstract class Discarded implements Fact {
  /** Null where the count is unknown. */
  public abstract @Nullable Long count();

  public static Discarded of(long count) {
    return new AutoValue_Discarded(count);
  }

  public static Discarded unknown() {
    return new AutoValue_Discarded(null);
  }
}
