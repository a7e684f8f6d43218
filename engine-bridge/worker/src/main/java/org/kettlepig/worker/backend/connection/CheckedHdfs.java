package org.kettlepig.worker.backend.connection;

import java.io.IOException;
import java.net.URI;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.text.Messages;

/**
 * HDFS that logs in and tries its NameNode when a script first names it. Pig would wait for minutes
 * and then say "Unable to check name".
 */
public final class CheckedHdfs extends DistributedFileSystem {
  private static final Messages MESSAGES = Messages.of(CheckedHdfs.class);
  private static final Set<String> VERIFIED = ConcurrentHashMap.newKeySet();

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    String settingsError = conf.get(HdfsAccess.SETTINGS_FAULT);
    if (settingsError != null) {
      throw new Failure(Diagnosis.of(settingsError));
    }
    if (uri.getAuthority() == null) {
      throw new Failure(MESSAGES, "url.partial", uri);
    }
    HadoopLogin.logIn(conf);
    if (!VERIFIED.contains(uri.getAuthority())) {
      Endpoint.nameNode(uri, conf).verify();
      VERIFIED.add(uri.getAuthority());
    }
    super.initialize(uri, conf);
  }
}
