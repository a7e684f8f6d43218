package org.kettlepig.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The worker's options that depend on its Java, since an older one refuses what it does not know.
 */
final class JavaVersion {
  private static final int OLDEST = 11;
  private static final Pattern RELEASE = Pattern.compile("(?m)^JAVA_VERSION=\"(\\d{1,4})");

  private JavaVersion() {}

  /** An empty home means this JVM's. */
  static List<String> optionsFor(String home) {
    int version = home.isEmpty() ? Runtime.version().feature() : of(home);
    List<String> options = new ArrayList<>();
    if (version >= 14) {
      // Mapped at a random address, a class archive would have all its pointers rewritten.
      options.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"));
    }
    if (version >= 17) {
      // The quick compiler's code is soon replaced or never used again, so inlining hardly pays.
      options.addAll(List.of("-XX:C1MaxInlineSize=10", "-XX:C1InlineStackLimit=2"));
    }
    if (version >= 15 && version <= 17) {
      // Jython locks a list for each element. Earlier Javas do this by default, and later ones
      // cannot. These would warn that it is deprecated.
      options.addAll(List.of("-XX:-PrintWarnings", "-XX:+UseBiasedLocking", "-XX:+PrintWarnings"));
    }
    if (version >= 24) {
      // Java warns when Hadoop and the codecs load native code, and when libraries use Unsafe.
      options.add("--enable-native-access=ALL-UNNAMED");
      options.add("--sun-misc-unsafe-memory-access=allow");
    }
    return options;
  }

  private static int of(String home) {
    try (InputStream release = new FileInputStream(new File(home, "release"))) {
      Matcher version = RELEASE.matcher(new String(release.readAllBytes(), ISO_8859_1));
      return version.find() ? Integer.parseInt(version.group(1)) : OLDEST;
    } catch (IOException someBuildsLackTheFile) {
      return OLDEST;
    }
  }
}
