package org.kettlepig.patches;

import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.ShutdownHookManager;

/**
 * Pig adds a shutdown hook each time that it parses a schema, as many functions and loaders do for
 * each instance. Hadoop would parse all its XML defaults again to find the hook's time-out.
 */
public final class ShutdownHooks {
  private static final long DEFAULT_SECONDS = 30;
  private static final long SECONDS = configuredSeconds();

  private ShutdownHooks() {}

  public static void add(ShutdownHookManager hooks, Runnable hook, int priority) {
    hooks.addShutdownHook(hook, priority, SECONDS, TimeUnit.SECONDS);
  }

  private static long configuredSeconds() {
    Configuration site = new Configuration(false);
    site.addResource("core-site.xml");
    return Math.max(
        1,
        site.getTimeDuration("hadoop.service.shutdown.timeout", DEFAULT_SECONDS, TimeUnit.SECONDS));
  }
}
