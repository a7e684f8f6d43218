package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import org.jspecify.annotations.Nullable;

/** The worker's last word on a request. Without it a run has crashed, whatever the exit code. */
@AutoValue
public abstract class Finished implements Event {
  /** Null exactly when the request succeeded. */
  public abstract @Nullable Diagnosis failure();

  public static Finished of(@Nullable Diagnosis failure) {
    return new AutoValue_Finished(failure);
  }
}
