package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement in a {@link Flow}, with the box that the layout gave it. */
@AutoValue
public abstract class FlowNode implements Serializable {
  public abstract int id();

  public abstract String alias();

  /** Such as {@code LOAD} or {@code GROUP}. */
  public abstract String operator();

  /** What a LOAD reads or a STORE writes. */
  public abstract @Nullable String location();

  /** Empty where unknown. */
  public abstract List<Column> schema();

  public abstract @Nullable Position position();

  public abstract int x();

  public abstract int y();

  public abstract int width();

  public abstract int height();

  public static FlowNode of(
      int id,
      String alias,
      String operator,
      @Nullable String location,
      List<Column> schema,
      @Nullable Position position,
      int x,
      int y,
      int width,
      int height) {
    return new AutoValue_FlowNode(
        id, alias, operator, location, List.copyOf(schema), position, x, y, width, height);
  }
}
