package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.time.Instant;
import java.util.List;

/** A MapReduce job or Tez vertex that has ended. */
@AutoValue
public abstract class JobEnded implements Fact {
  public abstract String id();

  public abstract List<String> aliases();

  /** What the job did, in Pig's words, such as {@code GROUP_BY,COMBINER}. */
  public abstract String features();

  public abstract boolean succeeded();

  public abstract Instant start();

  public abstract Instant end();

  public static JobEnded of(
      String id,
      List<String> aliases,
      String features,
      boolean succeeded,
      Instant start,
      Instant end) {
    return new AutoValue_JobEnded(id, List.copyOf(aliases), features, succeeded, start, end);
  }
}
