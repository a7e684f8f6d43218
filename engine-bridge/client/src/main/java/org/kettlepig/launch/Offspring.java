package org.kettlepig.launch;

import java.util.HashSet;
import java.util.Set;

/** Remembers a process's descendants, since nothing leads to them once it has been killed. */
public final class Offspring {
  private static final long INTERVAL_NANOS = 500_000_000;

  private final ProcessHandle parent;
  private final Set<ProcessHandle> seen = new HashSet<>();
  private long lastLook = System.nanoTime();

  public Offspring(ProcessHandle parent) {
    this.parent = parent;
  }

  /** Looks if the last look is old; looking reads the whole process table. */
  void watch() {
    if (System.nanoTime() - lastLook > INTERVAL_NANOS) {
      look();
    }
  }

  public void look() {
    lastLook = System.nanoTime();
    seen.removeIf(process -> !process.isAlive());
    if (parent.isAlive()) {
      parent.descendants().forEach(seen::add);
    }
  }

  public void kill() {
    for (ProcessHandle process : seen) {
      ProcessHandle[] younger = process.descendants().toArray(ProcessHandle[]::new);
      process.destroyForcibly();
      for (ProcessHandle descendant : younger) {
        descendant.destroyForcibly();
      }
    }
    seen.clear();
  }
}
