package org.kettlepig.worker.cluster.doctor;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.cluster.connection.Deadline;
import org.kettlepig.worker.cluster.connection.Endpoint;
import org.kettlepig.worker.cluster.connection.Workspace;

/** The doctor's questions to HDFS. */
final class StorageChecks {
  private static final Messages MESSAGES = Messages.of(StorageChecks.class);
  private static final int SAMPLE = 42;

  private StorageChecks() {}

  /** Opening HDFS tries its NameNode. */
  static Finding nameNode(Configuration conf, Endpoint nameNode) throws IOException {
    FileSystem files = FileSystem.get(conf);
    files.getFileStatus(new Path("/"));
    boolean isHdfs = files.getUri().getScheme().equals("hdfs");
    return Finding.ok(MESSAGES.get("answers", isHdfs ? nameNode.address() : files.getUri()));
  }

  static Finding staging(Workspace workspace, Path scratch) throws IOException {
    String temporary = scratch.getParent().toUri().getPath();
    return workspace.canStage()
        ? Finding.ok(MESSAGES.get("staging.ok", workspace.staging(), temporary))
        : Finding.warning(
            MESSAGES.get("staging.moved", workspace.staging(), temporary),
            MESSAGES.get("staging.moved.fix", workspace.staging().getParent()));
  }

  static Finding roundTrip(Configuration conf, Path scratch) {
    return Deadline.call(
        () -> writeAndRead(scratch.getFileSystem(conf), new Path(scratch, "sample")),
        thrown -> {
          String reason = Throwables.getRootCause(thrown).toString().lines().findFirst().orElse("");
          return Diagnosis.of(MESSAGES.get("dataNode.failed", reason))
              .withFix(MESSAGES.get("dataNode.failed.fix"));
        });
  }

  private static Finding writeAndRead(FileSystem files, Path file) throws IOException {
    try (OutputStream out = files.create(file)) {
      out.write(SAMPLE);
    }
    try (FSDataInputStream in = files.open(file)) {
      if (in.read() != SAMPLE) {
        throw new IOException(MESSAGES.get("dataNode.garbled"));
      }
    }
    String nodes = String.join(", ", files.getFileBlockLocations(file, 0, 1)[0].getNames());
    return Finding.ok(MESSAGES.get("dataNode.ok", nodes));
  }
}
