package org.kettlepig.worker.cluster;

import static org.apache.hadoop.mapreduce.MRJobConfig.JOB_UBERTASK_ENABLE;
import static org.apache.hadoop.mapreduce.MRJobConfig.MAP_JAVA_OPTS;
import static org.apache.hadoop.mapreduce.MRJobConfig.MR_AM_ADMIN_COMMAND_OPTS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Properties;
import org.junit.Test;

public class ContainersTest {
  private final Properties cluster = properties(MAP_JAVA_OPTS, "-Xmx1g -Duser.timezone=UTC");
  private final Containers containers = new Containers(cluster);

  @Test
  public void uberModeKeepsTheSystemPropertiesThatTheClusterGivesTasks() {
    Map<String, String> added = containers.properties(cluster);

    assertThat(added).containsEntry(JOB_UBERTASK_ENABLE, "true");
    assertThat(added.get(MR_AM_ADMIN_COMMAND_OPTS).strip()).isEqualTo("-Duser.timezone=UTC");
  }

  @Test
  public void uberModeGivesWayToAChoiceAndToAScriptsOwnTaskSettings() {
    assertThat(containers.properties(properties(MAP_JAVA_OPTS, "-Xmx8g"))).isEmpty();
    cluster.setProperty(JOB_UBERTASK_ENABLE, "false");
    assertThat(containers.properties(cluster)).isEmpty();
  }

  private static Properties properties(String name, String value) {
    Properties properties = new Properties();
    properties.setProperty(name, value);
    return properties;
  }
}
