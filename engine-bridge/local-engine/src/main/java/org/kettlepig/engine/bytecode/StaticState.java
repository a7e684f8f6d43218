package org.kettlepig.engine.bytecode;

import java.util.Collections;
import java.util.Set;

/** The state of the JVM that some code uses. Its effects outside the JVM are no part of this. */
public final class StaticState {
  public static final StaticState NONE = new StaticState(Set.of(), false);

  /** That of code that cannot be checked. It may change anything, even the default time zone. */
  public static final StaticState UNKNOWN = new StaticState(Set.of(), true);

  private final Set<Class<?>> owners;
  private final boolean changes;

  /**
   * Takes the classes whose static fields the code may use, and whether it may change any of those
   * fields or what they hold.
   */
  public StaticState(Set<Class<?>> owners, boolean changes) {
    this.owners = owners;
    this.changes = changes;
  }

  /** Whether one of the two may change what the other uses. */
  public boolean conflictsWith(StaticState other) {
    return this == UNKNOWN
        || other == UNKNOWN
        || ((changes || other.changes) && !Collections.disjoint(owners, other.owners));
  }
}
