package org.kettlepig.engine;

import static org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil.toProperties;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Properties;
import org.apache.hadoop.mapred.JobConf;
import org.junit.Test;
import org.kettlepig.engine.pigcompat.HadoopDefaults;

public class HadoopDefaultsTest {
  @Test
  public void theyAreWhatHadoopReadsFromItsOwnFiles() {
    JobConf parsed = new JobConf(false);
    parsed.addResource("core-default.xml");
    parsed.addResource("mapred-default.xml");
    Properties expected = toProperties(parsed);
    Properties actual = toProperties(new HadoopDefaults());

    // Once HDFS's classes are loaded, Hadoop renames a few keys as it parses.
    for (Properties each : List.of(expected, actual)) {
      each.keySet().removeIf(key -> key.toString().matches("dfs\\..*|io.bytes.per.checksum"));
    }
    assertThat(actual).containsEntry("mapreduce.framework.name", "local").isEqualTo(expected);
  }
}
