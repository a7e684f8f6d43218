package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** Values that Pig turned into nulls, or records that it dropped. */
@AutoValue
public abstract class Discarded implements Fact {
  public abstract long count();

  public static Discarded of(long count) {
    return new AutoValue_Discarded(count);
  }
}
