package org.kettlepig.engine.bytecode;

import static org.kettlepig.engine.bytecode.KnownLibraries.anyOf;
import static org.kettlepig.engine.bytecode.KnownLibraries.methods;

import java.util.regex.Pattern;

/**
 * The library methods that are not self-contained, but reach only the job's own context or what is
 * outside the JVM. Two jobs may call them at once. Names are as in {@link KnownLibraries}.
 */
final class OutsideEffects {
  private static final String ANY = "[\\w<>]+";

  /** Pig's classes that users' loaders and storers often extend or call. */
  private static final String PLAIN_FORMATS =
      "org/apache/pig/builtin/(PigStorage|TextLoader|BinStorage|PigStreaming|Utf8StorageConverter)";

  private static final Pattern PLAIN_FORMAT = anyOf(PLAIN_FORMATS);

  private static final Pattern INCLUDED =
      anyOf(
          methods(
              "java/(io|nio|net|util/zip|util/concurrent/locks)/[\\w/$]+"
                  + "|java/lang/(Process(Builder)?[\\w$]*|ThreadLocal|Math|StrictMath|Integer|Long"
                  + "|Boolean)|java/(util|util/concurrent|security)/\\w*Random"
                  + "|java/util/(UUID|Date|\\w*Calendar|Formatter|LinkedHashMap|concurrent/TimeUnit)"
                  + "|(java|org/joda)/time/\\w+",
              ANY),
          methods("java/util/Collections", "shuffle"),
          methods("java/lang/System", "currentTimeMillis|nanoTime|getenv|getProperty"),
          methods("java/lang/Thread", "sleep|currentThread|interrupt|\\w*nterrupted|getName|getId"),
          methods("java/lang/Runtime", "getRuntime|exec|availableProcessors|\\w+Memory"),
          methods("java/lang/Class", "getResource(AsStream)?"),
          methods(
              "org/apache/hadoop/(conf/Configuration|mapred/JobConf|(fs|io|mapreduce)/[\\w/$]+)"
                  + "|org/apache/pig/(Load\\w+[\\w$]*|Store\\w+|FileInputLoadFunc|Resource[\\w$]+"
                  + "|PigStreamingBase|PigToStream|StreamToPig|EvalFunc|bzip2r/[\\w$]+"
                  + "|data/WritableByteArray|impl/util/(UDFContext|ObjectSerializer|StorageUtil))"
                  + "|org/apache/pig/backend/[\\w/]+/Pig(Split|(File|Text)(In|Out)putFormat)|"
                  + PLAIN_FORMATS,
              ANY),
          methods("org/apache/pig/impl/util/Utils", "getSchemaFromString|parseSchema"));

  /** The exceptions: settings of the JVM, shared objects, and code that is found by its name. */
  private static final Pattern EXCLUDED =
      anyOf(
          methods(
              "java/io/Object\\w+|java/net/(\\w*ClassLoader|Authenticator|Cookie\\w+|ProxySelector)"
                  + "|java/nio/file/FileSystems?|org/joda/time/DateTimeUtils"
                  + "|org/apache/hadoop/[\\w/]+/(\\w*(Sequence|Map)File[\\w$]*|ObjectWritable"
                  + "|WritableFactories|WritableComparator|Delegating\\w+|Multiple\\w+|DB\\w+)",
              ANY),
          methods("java/net/\\w+", "set\\w*Factory"),
          methods(
              "org/apache/hadoop/fs/\\w*FileSystem", "close\\w*|set(Work|Verify|Write|Conf)\\w*"),
          methods(
              "[^.]+",
              "setDefault\\w*|set\\w*Provider|addDefaultResource|addDeprecations?|getInstances"
                  + "|getClassByName\\w*|submit|waitForCompletion|staticDataCleanup"
                  + "|getClientSys\\w+|getSchemaName"));

  private OutsideEffects() {}

  static boolean includes(String method) {
    return INCLUDED.matcher(method).matches() && !EXCLUDED.matcher(method).matches();
  }

  /** Whether the class has no static state, and so need not be read. */
  static boolean isPlainFormat(Class<?> type) {
    return PLAIN_FORMAT.matcher(type.getName().replace('.', '/')).matches();
  }
}
