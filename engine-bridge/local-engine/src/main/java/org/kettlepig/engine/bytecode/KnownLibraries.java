package org.kettlepig.engine.bytecode;

import java.util.regex.Pattern;

/**
 * What is known of the JDK, Pig, Hadoop, Joda and the loggers, whose bytecode is not read. Classes
 * have their internal names, and a method is written {@code owner.name(descriptor)}.
 */
final class KnownLibraries {
  private static final String LOGGING =
      "(org/apache/commons/logging|org/slf4j|org/apache/(logging/)?log4j|java/util/logging)"
          + "/(Log(ger)?(Factory)?|Level)|org/apache/(logging/)?log4j/LogManager";
  private static final String COLLECTIONS =
      "java/util/(concurrent/)?\\w*(Map|Map\\$Entry|Set|List|Collection|Vector|Properties|Optional)"
          + "|java/lang/(Iterable|Object)|com/google/common/collect/Immutable(Map|Set|List)";
  private static final String SCHEMA = "org/apache/pig/impl/logicalLayer/schema/Schema[\\w$]*";

  private static final Pattern LIBRARY =
      anyOf(
          "org/apache/pig/(?!builtin/|piggybank/|\\w+EvalFunc).*",
          "(org/apache/hadoop|org/joda/time)/.*",
          "com/google/common/collect/Immutable(Map|Set|List)(\\$Builder)?",
          LOGGING);

  /** Methods that touch only their receiver and arguments, or a log or counter. */
  private static final Pattern SELF_CONTAINED =
      anyOf(
          methods(
              "java/lang/(Object|String|StringBu\\w+|CharSequence|Character[\\w$]*|Boolean|Byte"
                  + "|Short|Integer|Long|Float|Double|Number|(Strict)?Math|Enum|Record|Iterable"
                  + "|Comparable|Appendable|AutoCloseable|Throwable)"
                  + "|(java|org/apache/pig)/[\\w/]+(Exception|Error)"
                  + "|java/(math|text|time|nio/charset|util/(regex|function|stream))/[\\w/$]+"
                  + "|java/util/[\\w$]+|java/util/concurrent/(atomic/\\w+|Concurrent\\w+)"
                  + "|java/util/zip/(CRC32C?|Adler32|Checksum|GZIP\\w+)|java/nio/\\w+"
                  + "|java/io/((String|CharArray|ByteArray|Buffered|Data|InputStream|OutputStream)?"
                  + "(Reader|Writer|InputStream|OutputStream)|Closeable)"
                  + "|java/net/(URI|URLDecoder|URLEncoder|IDN)|java/security/MessageDigest"
                  + "|javax/crypto/(Mac|spec/\\w+)|org/joda/time/[\\w/$]+"
                  + "|org/apache/pig/((Eval|Filter)Func|Accumulator|FuncSpec|PigWarning)"
                  + "|org/apache/pig/data/(\\w*(Tuple|Bag)(Factory)?|DataByteArray|DataType)"
                  + "|org/apache/pig/backend/[\\w/]+/Pig(Logger|Progressable)"
                  + "|org/apache/hadoop/io/Text|com/google/common/collect/[\\w$]+|"
                  + (SCHEMA + "|" + LOGGING),
              "[\\w<>]+"),
          methods("java/lang/System", "arraycopy|lineSeparator"),
          methods("java/lang/Class", "get\\w*Name|is\\w+|cast|desiredAssertionStatus|toString"),
          methods("java/net/URL", "<init>|get(?!Content)\\w+|to\\w+"),
          methods("java/util/concurrent/TimeUnit", "to\\w+|convert"),
          // System.err is the only such stream within reach.
          methods("java/io/PrintStream", "print\\w*"),
          methods(
              "org/apache/pig/tools/pigstats/PigStatusReporter",
              "getInstance|progress|\\w+Counter"),
          methods("org/apache/pig/tools/counters/PigCounterHelper", "<init>|incrCounter"),
          methods("org/apache/hadoop/mapred(uce)?/(Counters\\$)?Counter", "increment"));

  /** The exceptions to that: clocks, random numbers, threads, files and settings of the JVM. */
  private static final Pattern NOT_SELF_CONTAINED =
      anyOf(
          methods(
              "java/util/(\\w*Random|Timer\\w*|ServiceLoader|\\w*ResourceBundle|WeakHashMap)"
                  + "|java/time/(Clock|InstantSource|zone/\\w+Provider)"
                  + "|org/joda/time/(DateTimeUtils|tz/\\w+)|\\S+FieldUpdater",
              "[\\w<>]+"),
          methods(
              "[^.]+",
              "wait|notify(All)?|random\\w*|shuffle|parallel\\w*|now|dateNow|setDefault"
                  + "|set\\w*Provider|getSchemaName"),
          methods("java/lang/(Integer|Long|Boolean)", "get(Integer|Long|Boolean)"),
          methods("java/util/stream/StreamSupport", "\\w+"),
          methods("java/util/\\w*Calendar", "getInstance|<init>"),
          "java/util/Formatter\\.<init>\\(Ljava/lang/String;.*",
          // In this form of the map, reading changes the order.
          "java/util/LinkedHashMap\\.<init>\\(IFZ\\)V",
          "(java/util/Date|org/joda/time/\\w*(Date|Time|Instant|Month)\\w*(?<!Builder))"
              + "\\.<init>\\((Lorg/joda/time/\\w+;)?\\)V");

  /** Types whose objects never change, or are made to be shared. */
  private static final Pattern SHAREABLE =
      anyOf(
          "java/lang/(String|Character|Boolean|Byte|Short|Integer|Long|Float|Double|Class|Enum)",
          "java/math/\\w+|java/time/(format/DateTimeFormatter|\\w+)|java/nio/charset/Charset",
          "java/util/(regex/Pattern|Locale|UUID|Base64\\$\\w+)|java/net/UR[IL]",
          "org/joda/time/(?!Mutable|Read)(\\w+|format/\\w+Formatter)",
          "org/apache/pig/data/(Tuple|Bag)Factory|org/apache/pig/tools/pigstats/PigStatusReporter",
          "org/apache/pig/backend/[\\w/]+/Pig(Logger|Progressable)",
          LOGGING);

  private static final Pattern READS_RECEIVER =
      anyOf(
          methods(
              COLLECTIONS + "|org/apache/pig/data/Tuple|" + SCHEMA,
              "get\\w*|contains\\w*|size|is\\w+|(lastI|i)ndexOf|equals|hashCode|toString|iterator"
                  + "|elementAt|keySet|values|entrySet|(first|last|floor|ceiling|lower|higher)(Key|Entry)?"),
          methods("java/util/BitSet", "get|next\\w+Bit"));

  /** Methods that neither change nor keep their arguments. */
  private static final Pattern READS_ARGUMENTS =
      anyOf(
          methods("[^.]+", "equals|contains\\w*|(lastI|i)ndexOf"),
          methods(COLLECTIONS, "get"),
          methods("java/lang/String(Bu\\w+)?", "<init>|valueOf|join|append"),
          methods("java/util/(Arrays|Objects)", "binarySearch|hashCode|toString"),
          methods("java/security/MessageDigest", "isEqual"),
          "(java/security/MessageDigest|javax/crypto/Mac)\\.\\w+\\(\\[B\\).*",
          methods(LOGGING, "\\w+"));

  private static final Pattern CHANGES_ROW_DATA =
      anyOf(
          methods(
              "org/apache/pig/data/\\w+|java/util/Iterator|" + COLLECTIONS,
              "(set|append|add|put|remove|retain|replace|compute)\\w*|clear|merge|sort|reference"),
          methods("java/util/(Arrays|Collections)", "sort|fill|reverse|swap|rotate|addAll"));

  private KnownLibraries() {}

  static Pattern anyOf(String... alternatives) {
    return Pattern.compile(String.join("|", alternatives));
  }

  static String methods(String owners, String names) {
    return "(" + owners + ")\\.(" + names + ")\\(.*";
  }

  static boolean contains(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null
        || loader.equals(ClassLoader.getPlatformClassLoader())
        || LIBRARY.matcher(type.getName().replace('.', '/')).matches();
  }

  static boolean isSelfContained(String method) {
    return SELF_CONTAINED.matcher(method).matches()
        && !NOT_SELF_CONTAINED.matcher(method).matches();
  }

  static boolean isShareable(String type) {
    return SHAREABLE.matcher(type).matches();
  }

  static boolean onlyReadsReceiver(String method) {
    return READS_RECEIVER.matcher(method).matches();
  }

  static boolean onlyReadsArguments(String method) {
    return READS_ARGUMENTS.matcher(method).matches();
  }

  static boolean changesRowData(String method) {
    return CHANGES_ROW_DATA.matcher(method).matches();
  }
}
