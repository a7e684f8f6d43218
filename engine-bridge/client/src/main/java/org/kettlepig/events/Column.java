package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.io.Serializable;

/** A field of a relation. */
@AutoValue
public abstract class Column implements Serializable {
  public abstract String name();

  public abstract Type type();

  /** The type as Pig writes it. */
  public abstract String pigType();

  public static Column of(String name, Type type, String pigType) {
    return new AutoValue_Column(name, type, pigType);
  }

  /** The class of a column's values. Maps, tuples and bags are text. */
  public enum Type {
    /** {@link String}. */
    TEXT,
    /** {@link Boolean}. */
    BOOLEAN,
    /** {@link Long}. */
    INTEGER,
    /** {@link Double}. */
    NUMBER,
    /** {@link java.math.BigDecimal}. */
    BIG_NUMBER,
    /** {@link java.util.Date}. */
    DATE
  }
}
