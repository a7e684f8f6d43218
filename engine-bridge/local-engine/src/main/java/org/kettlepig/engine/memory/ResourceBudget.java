package org.kettlepig.engine.memory;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.conf.Configuration;

/**
 * The memory and threads that a batch may use. Part of the memory holds finished blocks of rows,
 * which spill to disk once it is used up. The rest is working memory, divided among the threads.
 */
public final class ResourceBudget {
  /** Bytes of heap for the engine, with an optional k, m or g. */
  public static final String MEMORY = "pig.fast.memory";

  public static final String THREADS = "pig.fast.threads";

  private static final int KB = 1 << 10;
  private static final int MB = 1 << 20;

  /** Heap that Pig, Hadoop and the indexes of the open jars need, whatever the rows. */
  private static final int FIXED_NEEDS = 48 * MB;

  private final long total;
  private final int threads;
  private final AtomicLong freeForBlocks;
  private final Semaphore freeThreads;

  public ResourceBudget(Configuration conf) {
    total = Math.max(KB, conf.getLongBytes(MEMORY, defaultTotal()));
    long threadsForHeap = Math.max(2, Runtime.getRuntime().maxMemory() / (64 * MB));
    int cores = (int) Math.min(Runtime.getRuntime().availableProcessors(), threadsForHeap);
    threads = Math.max(1, conf.getInt(THREADS, cores));
    freeThreads = new Semaphore(threads, /* fair= */ true);
    freeForBlocks = new AtomicLong(total / 5 * 3);
  }

  private static long defaultTotal() {
    long heap = Runtime.getRuntime().maxMemory();
    return Math.max(heap / 8, Math.min(heap / 2, heap - FIXED_NEEDS));
  }

  public int threads() {
    return threads;
  }

  /** Waits until the tasks of all the jobs together leave a thread, and its memory, unused. */
  public void acquireThread() {
    freeThreads.acquireUninterruptibly();
  }

  public void releaseThread() {
    freeThreads.release();
  }

  /** One thread's memory for sorting, hash tables and bags. */
  public long workingBytes() {
    return total / 5 * 2 / threads;
  }

  public int blockBytes() {
    return (int) Math.min(64 * KB, Math.max(128, workingBytes() / 64));
  }

  /** The most rows that a batch should have. */
  public int batchRows() {
    return (int) Math.min(1 << 10, Math.max(4, workingBytes() / 128));
  }

  /**
   * The input size of a subtask. It shrinks towards the end, so that all threads finish together.
   */
  public long subtaskBytes(long bytesLeft) {
    long even = Math.max(MB, bytesLeft / (threads * 3L));
    return Math.min(even, Math.min(64 * MB, total));
  }

  boolean reserve(int bytes) {
    if (freeForBlocks.addAndGet(-bytes) >= 0) {
      return true;
    }
    release(bytes);
    return false;
  }

  void release(long bytes) {
    freeForBlocks.addAndGet(bytes);
  }
}
