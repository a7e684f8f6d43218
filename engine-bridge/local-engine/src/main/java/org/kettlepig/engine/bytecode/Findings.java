package org.kettlepig.engine.bytecode;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an analysis has found so far. Findings are only ever added. */
final class Findings {
  /** The invocations that can be reached, those nearest to the function first. */
  final List<MethodInvocation> invocations = new ArrayList<>();

  /** The user's classes that have objects, and the interfaces that have lambdas. */
  final Set<Class<?>> instantiated = new LinkedHashSet<>();

  /** The user's classes whose static fields may be used. */
  final Set<Class<?>> initialized = new HashSet<>();

  /** Whether the analysis goes on after it has found a reason for one thread. */
  final boolean findsStaticState;

  boolean changesStaticState;
  boolean changesArguments;

  /** The first thing found that rules out dividing a task. */
  @Nullable String instanceState;

  /** The method that is being read, for messages. */
  String place = "it";

  private final Map<MethodInvocation, MethodInvocation> known = new HashMap<>();
  private final Map<Class<?>, Integer> keptClasses = new LinkedHashMap<>();
  private final Map<String, Integer> fields = new HashMap<>();
  private final Set<List<?>> done = new HashSet<>();
  private int version;

  Findings(boolean findsStaticState) {
    this.findsStaticState = findsStaticState;
  }

  /** Notes something that two threads must not do at once for the same function. */
  void needOneThread(String action) {
    if (!findsStaticState) {
      throw new UnsafeCodeException(action);
    }
  }

  void changeStaticState(String action) {
    needOneThread(action);
    changesStaticState = true;
  }

  /** A number that grows with each new finding. */
  int version() {
    return version + instantiated.size();
  }

  /** Whether this combination of values is new. */
  boolean isFirst(Object... key) {
    return done.add(List.of(key));
  }

  /** Notes an invocation, and returns the origins of its result as far as they are known. */
  int reach(MethodInvocation invocation) {
    MethodInvocation earlier = known.putIfAbsent(invocation, invocation);
    if (earlier == null) {
      invocations.add(invocation);
    }
    return earlier == null ? 0 : earlier.result;
  }

  void returns(MethodInvocation invocation, int origins) {
    invocation.result = grow(invocation.result, origins);
  }

  void store(String field, int origins) {
    fields.put(field, grow(stored(field), origins));
  }

  int stored(String field) {
    return fields.getOrDefault(field, 0);
  }

  /** Notes that objects of a user's class may have these origins. */
  void keep(Class<?> type, int origins) {
    keptClasses.put(type, grow(keptClasses.getOrDefault(type, 0), origins & TrackedValue.KEPT));
  }

  /** The origins that an object of a class may have, apart from what the period itself makes. */
  int kept(Class<?> type, Period period) {
    int origins = 0;
    for (Map.Entry<Class<?>, Integer> kept : keptClasses.entrySet()) {
      if (type.isAssignableFrom(kept.getKey())) {
        origins |= kept.getValue();
      }
    }
    return origins & ~period.origin;
  }

  private int grow(int known, int added) {
    int all = known | (added & ~TrackedValue.NEW);
    version += all == known ? 0 : 1;
    return all;
  }

  /** Notes that code changes an object of these origins. */
  void change(int origins, Period period, String action) {
    if ((origins & TrackedValue.ARGUMENT) != 0) {
      changeStaticState(action + " an argument, which other rows may share");
      changesArguments = true;
    }
    release(origins, period, action);
  }

  /** Notes that an object goes where it is no longer followed, and so may be changed. */
  void release(int origins, Period period, String action) {
    int reachable = TrackedValue.reachable(origins);
    if ((reachable & TrackedValue.STATIC) != 0) {
      changeStaticState(action + " an object that a static field holds");
    } else if ((reachable & TrackedValue.INSTANCE) != 0 && period.origin == 0) {
      dependOnTask(action + " an object that is kept from row to row");
    }
  }

  void dependOnTask(String action) {
    if (instanceState == null) {
      instanceState = place + " " + action;
    }
  }
}
