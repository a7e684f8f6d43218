package org.kettlepig.adapter;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** What one job has to wait for at its end. */
final class JobEnd {
  private final Queue<Runnable> waits = new ConcurrentLinkedQueue<>();

  private JobEnd() {}

  /** A job gets one listener, however many entries ask and however often a loop comes round. */
  static JobEnd of(RunningJob job) {
    Map<String, Object> attachments = job.attachments();
    synchronized (attachments) {
      JobEnd end = (JobEnd) attachments.get(JobEnd.class.getName());
      if (end == null) {
        end = new JobEnd();
        attachments.put(JobEnd.class.getName(), end);
        job.beforeEnd(end::await);
      }
      return end;
    }
  }

  void add(Runnable wait) {
    waits.add(wait);
  }

  void remove(Runnable wait) {
    waits.remove(wait);
  }

  private void await() {
    for (Runnable wait = waits.poll(); wait != null; wait = waits.poll()) {
      wait.run();
    }
  }
}
