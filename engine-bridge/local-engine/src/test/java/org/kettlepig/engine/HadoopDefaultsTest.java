package org.kettlepig.engine;

import static org.apache.pig.backend.hadoop.datastorage.ConfigurationUtil.toProperties;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.hadoop.mapred.JobConf;
import org.junit.Test;
import org.kettlepig.engine.pigcompat.HadoopDefaults;

public class HadoopDefaultsTest {
  @Test
  public void theyAreWhatHadoopReadsFromItsOwnFiles() {
    JobConf parsed = new JobConf(false);
    parsed.addResource("core-default.xml");
    parsed.addResource("mapred-default.xml");

    assertThat(toProperties(new HadoopDefaults()))
        .containsEntry("mapreduce.framework.name", "local")
        .isEqualTo(toProperties(parsed));
  }
}
