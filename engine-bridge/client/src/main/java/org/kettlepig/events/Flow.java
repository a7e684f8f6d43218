package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.util.List;

/** A script's data flow, laid out in pixels for the dialog and the report alike. */
@AutoValue
public abstract class Flow implements Fact {
  public abstract List<FlowNode> nodes();

  public abstract List<FlowEdge> edges();

  public abstract int width();

  public abstract int height();

  public static Flow of(List<FlowNode> nodes, List<FlowEdge> edges, int width, int height) {
    return new AutoValue_Flow(List.copyOf(nodes), List.copyOf(edges), width, height);
  }
}
