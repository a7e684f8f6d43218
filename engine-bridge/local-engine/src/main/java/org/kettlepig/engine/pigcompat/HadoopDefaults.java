package org.kettlepig.engine.pigcompat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Properties;
import org.apache.hadoop.mapred.JobConf;

/**
 * A new configuration with the defaults that a local job can use. Hadoop is slow to parse its XML
 * files, so the build has turned them into a properties file.
 */
public final class HadoopDefaults extends JobConf {
  private static final Properties DEFAULTS = read();

  public HadoopDefaults() {
    super(false);
    getProps().putAll(DEFAULTS);
  }

  private static Properties read() {
    Properties defaults = new Properties();
    try (Reader file =
        new InputStreamReader(
            HadoopDefaults.class.getResourceAsStream("hadoop-defaults.properties"), UTF_8)) {
      defaults.load(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return defaults;
  }
}
