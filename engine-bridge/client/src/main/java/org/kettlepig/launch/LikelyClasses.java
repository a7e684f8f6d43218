package org.kettlepig.launch;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/** The classes that a first script did not load, but later scripts may. */
final class LikelyClasses {
  private static final String OURS_AND_PIGS =
      "org/(kettlepig|apache/pig)/"
          + "(?!.*(tez|spark|hbase|accumulo|hive|Hive|Orc|[Aa]vro|Parquet|Trevni|scripting/)).*";

  /** A script loads about a thousand classes for a format, and 2,500 for Jython. */
  private static final List<String> LIBRARIES =
      List.of(
          "(org/apache/pig|org/kettlepig)/.*(Orc|Avro|Parquet|/avro/|/hive/|[Jj]ython).*",
          "(org/joda/time|com/ctc/wstx|org/codehaus/stax2|dk/brics|org/xerial/snappy)/.*",
          "org/apache/avro/((file|generic|io|util)/.*|[A-Z].*)",
          "(shaded/parquet/)?com/fasterxml/jackson/(core|annotation|databind)/"
              + "(?!(.*/)?(async|filter|jsontype|ext|deser/impl|exc)/).*",
          "org/codehaus/jackson/(?!map/(ext|module|jsontype/impl)/).*|org/objectweb/asm/(?!commons).*",
          "org/apache/hadoop/io/(compress/(zlib/)?\\w+|\\w+Writable)(\\$.*)?",
          "org/apache/orc/(?!impl/(writer|mask)/).*|com/google/common/cache/.*",
          "com/google/protobuf/(?!.*(Proto|Builder\\b|Writer|Value|Schema)).*",
          "org/apache/hadoop/hive/(serde2/(objectinspector|typeinfo|io)|conf|shims|common/type)/.*",
          "org/apache/hadoop/hive/ql/(io/(orc/|sarg/|Acid).*|exec/vector/\\w*ColumnVector)",
          "org/(apache|kettlepig)/parquet/(?!crypto|filter|example|internal|variant).*",
          "shaded/parquet/org/apache/thrift/.*",
          "org/python/(core|compiler|objectweb/asm|modules/(posix|sre|zipimport|_functools|_locale))/.*",
          "org/python/antlr/(?!.*(Derived|op/.*\\$)).*|org/python/(util/\\w+|modules/_(sre|codecs).*)",
          "org/python/google/common/(base/|cache/|collect/(MapMaker|(Regular)?Immutable(Map|List))).*",
          "(jnr/(ffi|posix)|com/kenai/jffi)/(?!.*([Ww]indows|BSD|Solaris|Aix|byref)).*");

  private LikelyClasses() {}

  /** Those on this JVM's class path, one to a line. */
  static String list(boolean withLibraries) throws IOException {
    String libraries = withLibraries ? "|" + String.join("|", LIBRARIES) : "";
    Pattern likely = Pattern.compile(OURS_AND_PIGS + libraries);
    StringBuilder names = new StringBuilder();
    for (String path : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      try (ZipFile jar = new ZipFile(path)) {
        jar.stream()
            .map(entry -> entry.getName())
            .filter(name -> name.endsWith(".class"))
            .map(name -> name.substring(0, name.lastIndexOf('.')))
            .filter(likely.asMatchPredicate())
            .forEach(name -> names.append(name).append('\n'));
      }
    }
    return names.toString();
  }
}
