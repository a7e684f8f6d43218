package org.kettlepig.worker.cluster;

import java.util.Properties;
import org.apache.pig.ExecType;
import org.apache.pig.impl.PigContext;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.backend.Backend;
import org.kettlepig.worker.backend.PigProperties;

/** MapReduce on the cluster that the four address fields name. */
public final class ClusterBackend implements Backend {
  private final Properties properties;

  private ClusterBackend(Properties properties) {
    this.properties = properties;
  }

  public static ClusterBackend open(Work work) {
    Settings settings = work.settings();
    Properties cluster = new Properties();
    cluster.setProperty("pig.use.overriden.hadoop.configs", "true");
    cluster.setProperty("mapreduce.framework.name", "yarn");
    cluster.setProperty(
        "fs.defaultFS",
        "hdfs://" + settings.get(Setting.HDFS_HOST) + ":" + settings.get(Setting.HDFS_PORT));
    cluster.setProperty(
        "yarn.resourcemanager.address",
        settings.get(Setting.JOB_TRACKER_HOST) + ":" + settings.get(Setting.JOB_TRACKER_PORT));
    return new ClusterBackend(PigProperties.of(work, cluster));
  }

  @Override
  public Properties properties() {
    return properties;
  }

  @Override
  public PigContext newContext() {
    return new PigContext(ExecType.MAPREDUCE, (Properties) properties.clone());
  }
}
