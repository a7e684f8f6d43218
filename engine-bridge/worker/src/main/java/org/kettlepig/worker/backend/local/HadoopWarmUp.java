package org.kettlepig.worker.backend.local;

import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.LogFactory;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.statistics.IOStatisticsContext;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;
import org.kettlepig.engine.pigcompat.HadoopDefaults;
import org.kettlepig.worker.pigcompat.DefaultsHidingClassLoader;
import org.slf4j.LoggerFactory;

/**
 * Starts Hadoop on another core while a new worker connects to its host and checks the script. The
 * run waits before it needs each part, since two threads that initialise the same classes can
 * deadlock.
 */
public final class HadoopWarmUp {
  private static CompletableFuture<Boolean> logging = CompletableFuture.completedFuture(true);
  private static CompletableFuture<Boolean> hadoop = logging;

  private HadoopWarmUp() {}

  /** For a worker whose first request is a local run. It logs nobody in and contacts nothing. */
  public static void start() {
    logging = new CompletableFuture<>();
    hadoop = new CompletableFuture<>();
    Thread thread = new Thread(HadoopWarmUp::run, "warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  public static void awaitLogging() {
    logging.join();
  }

  static void awaitHadoop() {
    hadoop.join();
  }

  private static void run() {
    try {
      LoggerFactory.getILoggerFactory();
      LogFactory.getLog(HadoopWarmUp.class);
      logging.complete(true);
      DefaultsHidingClassLoader.hiddenFrom(HadoopWarmUp::startHadoop);
    } finally {
      logging.complete(true);
      hadoop.complete(true);
    }
    // The first instance reads the file of defaults.
    new HadoopDefaults().size();
    // Pig's memory manager asks for these.
    ManagementFactory.getMemoryPoolMXBeans();
  }

  private static boolean startHadoop() {
    FileSystem.getGlobalStorageStatistics();
    ShutdownHookManager.get();
    IOStatisticsContext.enabled();
    return UserGroupInformation.isSecurityEnabled();
  }
}
