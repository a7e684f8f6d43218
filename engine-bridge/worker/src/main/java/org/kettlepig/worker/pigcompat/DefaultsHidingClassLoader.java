package org.kettlepig.worker.pigcompat;

import java.net.URL;
import java.util.Arrays;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop parses its XML files of defaults for each new configuration, which adds up to a fifth of a
 * small run. This class loader hides them from callers that do not need them. Site files are still
 * read.
 */
public final class DefaultsHidingClassLoader extends ClassLoader {
  /**
   * These methods overwrite their new configuration with the session's properties, which hold every
   * default.
   */
  private static final Set<String> OVERWRITING =
      Set.of(
          "org.apache.pig.impl.io.FileLocalizer.fetchFilesInternal",
          "org.apache.pig.parser.QueryParserUtils.setHdfsServers",
          "org.apache.pig.newplan.logical.relational.LogicalPlan.optimize",
          "org.apache.pig.newplan.logical.rules.ConstantCalculator$ConstantCalculatorTransformer"
              + "$ConstantCalculatorExpressionVisitor.execute");

  /** These read an ORC file's footer, with settings whose defaults are also in ORC's code. */
  private static final Set<String> WITH_OWN_DEFAULTS =
      Set.of(
          "org.apache.pig.builtin.OrcStorage.getTypeInfoFromLocation",
          "org.apache.pig.builtin.OrcStorage$NonEmptyOrcFileFilter.accept");

  private final BooleanSupplier hidden;

  private DefaultsHidingClassLoader(BooleanSupplier hidden) {
    super(Thread.currentThread().getContextClassLoader());
    this.hidden = hidden;
  }

  /** For Hadoop's own start, which reads a few settings that have the same defaults in its code. */
  public static <T> T hiddenFrom(Supplier<T> work) {
    ClassLoader hiding = new DefaultsHidingClassLoader(() -> true);
    Thread.currentThread().setContextClassLoader(hiding);
    try {
      return work.get();
    } finally {
      Thread.currentThread().setContextClassLoader(hiding.getParent());
    }
  }

  /** Hides the defaults from Pig's planner for the rest of the current thread's life. */
  public static void hideFromPigsPlanner() {
    Thread.currentThread()
        .setContextClassLoader(
            new DefaultsHidingClassLoader(DefaultsHidingClassLoader::needsNoDefaults));
  }

  private static boolean needsNoDefaults() {
    return Arrays.stream(new Throwable().getStackTrace())
        .map(frame -> frame.getClassName() + "." + frame.getMethodName())
        .filter(method -> !method.startsWith(DefaultsHidingClassLoader.class.getName()))
        .filter(method -> !method.contains(".Configuration") && !method.contains(".orc."))
        .findFirst()
        .filter(method -> OVERWRITING.contains(method) || WITH_OWN_DEFAULTS.contains(method))
        .isPresent();
  }

  @Override
  public @Nullable URL getResource(String name) {
    return name.endsWith("-default.xml") && hidden.getAsBoolean() ? null : super.getResource(name);
  }
}
