package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** Announces, before it happens, a change that a second attempt would make again. */
@AutoValue
public abstract class SideEffect implements Fact {
  public abstract String description();

  public static SideEffect of(String description) {
    return new AutoValue_SideEffect(description);
  }
}
