package org.kettlepig.settings;

import java.util.regex.Pattern;

/**
 * The properties that are known to shape only a run's own plan and jobs. Pig and Hadoop copy some
 * others into static fields, or read them once for each JVM.
 */
public final class JobProperties {
  private static final Pattern NAME =
      Pattern.compile(
          String.join(
              "|",
              "default_parallel|job\\.(name|priority)|opt\\.(multiquery|fetch|accumulator)",
              "pig\\.(fast\\..*|(no)?[sS]plitCombination|maxCombinedSplitSize)",
              "pig\\.exec\\.(mapPartAgg|nocombiner|reducers\\..*)",
              "mapred(uce)?\\.job\\.(name|queue\\.?name|priority|reduces)",
              "mapred(uce)?\\.(map|reduce)\\.(memory\\.mb|java\\.opts|speculative|tasks)",
              "mapred(uce)?\\.task\\.(timeout|io\\.sort\\.mb)",
              "mapred\\.(min|max)\\.split\\.size",
              "mapreduce\\.input\\.fileinputformat\\.split\\.(min|max)size"));

  private JobProperties() {}

  public static boolean include(String name) {
    return NAME.matcher(name).matches();
  }
}
