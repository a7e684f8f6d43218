package org.kettlepig.engine.task;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;

/**
 * Subtasks that run one after another, and so can share a hash table. Which subtasks they are is
 * fixed before a phase starts, so sums are added up in the same order in every run.
 */
public final class Lane {
  /** Makes what the subtasks share. */
  public interface Factory<T> {
    T create() throws IOException;
  }

  /** The numbers of the subtasks that have not begun. */
  final Queue<Integer> waiting = new ArrayDeque<>();

  private final Map<Object, Closeable> shared = new LinkedHashMap<>();

  /** The lane's one object for that key. It is closed when the last subtask has succeeded. */
  public <T extends Closeable> T shared(Object key, Class<T> type, Factory<T> factory)
      throws IOException {
    if (!shared.containsKey(key)) {
      shared.put(key, factory.create());
    }
    return type.cast(shared.get(key));
  }

  void endSubtask() throws IOException {
    if (waiting.isEmpty()) {
      for (Closeable each : shared.values()) {
        each.close();
      }
      shared.clear();
    }
  }
}
