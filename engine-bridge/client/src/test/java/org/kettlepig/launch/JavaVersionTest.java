package org.kettlepig.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;

public class JavaVersionTest {
  private static final String NATIVE = "--enable-native-access=ALL-UNNAMED";
  private static final String BIASED = "-XX:+UseBiasedLocking";

  @Rule public final TemporaryFolder home = new TemporaryFolder();

  @Test
  public void aJavaGetsOnlyTheOptionsThatItKnows() throws IOException {
    assertThat(JavaVersion.optionsFor(home.getRoot().getPath())).isEmpty();
    assertThat(optionsFor("11.0.30")).isEmpty();
    assertThat(optionsFor("17.0.2")).contains(BIASED).doesNotContain(NATIVE);
    assertThat(optionsFor("21")).doesNotContain(BIASED);
    assertThat(optionsFor("25")).contains(NATIVE);
  }

  @Test
  public void aWorkerOnJava8IsExplained() {
    List<String> output = List.of("Unrecognized VM option 'CreateCoredumpOnCrash'");
    Settings settings = Settings.DEFAULTS.with(Setting.JAVA_HOME, "/opt/jdk8");

    assertThat(CrashDiagnosis.explain(1, false, output, settings, List.of()).describe())
        .contains("needs Java 11 or later", "/opt/jdk8", "Java home");
  }

  private List<String> optionsFor(String version) throws IOException {
    Files.writeString(
        home.getRoot().toPath().resolve("release"), "JAVA_VERSION=\"" + version + "\"\n");
    return JavaVersion.optionsFor(home.getRoot().getPath());
  }
}
