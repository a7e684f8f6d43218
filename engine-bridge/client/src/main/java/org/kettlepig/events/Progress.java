package org.kettlepig.events;

import com.google.auto.value.AutoValue;

/** How far the current batch of jobs has come. */
@AutoValue
public abstract class Progress implements Event {
  public abstract int percent();

  public static Progress of(int percent) {
    return new AutoValue_Progress(percent);
  }
}
