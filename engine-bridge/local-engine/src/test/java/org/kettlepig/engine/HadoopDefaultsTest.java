package org.kettlepig.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.mapred.JobConf;
import org.junit.Test;
import org.kettlepig.engine.pigcompat.HadoopDefaults;

public class HadoopDefaultsTest {
  @Test
  public void theyAreWhatHadoopReadsFromItsOwnFiles() {
    JobConf parsed = new JobConf(false);
    parsed.addResource("core-default.xml");
    parsed.addResource("mapred-default.xml");

    Map<String, String> defaults = new HadoopDefaults().getPropsWithPrefix("");

    assertThat(defaults).containsKeys("io.serializations", "fs.s3a.impl", "mapreduce.task.timeout");
    defaults.forEach((key, value) -> assertThat(value).as(key).isEqualTo(parsed.get(key)));
  }
}
