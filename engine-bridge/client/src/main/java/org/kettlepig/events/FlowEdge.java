package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.List;

/** Rows passing from one {@link FlowNode} to another. */
@AutoValue
public abstract class FlowEdge implements Serializable {
  public abstract int from();

  public abstract int to();

  /** The line to draw: x and y in turn. */
  public abstract List<Integer> points();

  public static FlowEdge of(int from, int to, List<Integer> points) {
    return new AutoValue_FlowEdge(from, to, List.copyOf(points));
  }
}
