package org.kettlepig.worker.backend.doctor;

import com.google.common.base.Throwables;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.backend.connection.ClusterFolders;
import org.kettlepig.worker.backend.connection.Endpoint;
import org.kettlepig.worker.backend.connection.TimeLimitedCall;
import org.kettlepig.worker.runtime.journal.Journal;

/** The connection tests for HDFS. */
final class StorageChecks {
  private static final Messages MESSAGES = Messages.of(StorageChecks.class);
  private static final int SAMPLE = 42;

  private final Configuration conf;
  private final Journal journal;
  private @Nullable Path scratch;

  StorageChecks(Configuration conf, Journal journal) {
    this.conf = conf;
    this.journal = journal;
  }

  /** Opening HDFS tries its NameNode. */
  static DoctorFinding nameNode(Configuration conf, Endpoint nameNode) throws IOException {
    FileSystem files = FileSystem.get(conf);
    files.getFileStatus(new Path("/"));
    boolean isHdfs = files.getUri().getScheme().equals("hdfs");
    return DoctorFinding.ok(MESSAGES.get("answers", isHdfs ? nameNode.address() : files.getUri()));
  }

  DoctorFinding staging() throws IOException {
    ClusterFolders folders = new ClusterFolders(conf);
    scratch = folders.makeScratch(UUID.randomUUID().toString(), journal);
    String temporary = scratch.getParent().toUri().getPath();
    return folders.canStage()
        ? DoctorFinding.ok(MESSAGES.get("staging.ok", folders.staging(), temporary))
        : DoctorFinding.warning(
            MESSAGES.get("staging.moved", folders.staging(), temporary),
            MESSAGES.get("staging.moved.fix", folders.staging().getParent()));
  }

  /** Uses the folder that {@link #staging} has made. */
  DoctorFinding roundTrip() {
    Path file = new Path(Objects.requireNonNull(scratch), "sample");
    return TimeLimitedCall.call(
        () -> writeAndRead(file.getFileSystem(conf), file),
        thrown -> {
          String reason = Throwables.getRootCause(thrown).toString().lines().findFirst().orElse("");
          return Diagnosis.of(MESSAGES, "dataNode.failed", reason);
        });
  }

  private static DoctorFinding writeAndRead(FileSystem files, Path file) throws IOException {
    try (OutputStream out = files.create(file)) {
      out.write(SAMPLE);
    }
    try (FSDataInputStream in = files.open(file)) {
      if (in.read() != SAMPLE) {
        throw new IOException(MESSAGES.get("dataNode.garbled"));
      }
    }
    String nodes = String.join(", ", files.getFileBlockLocations(file, 0, 1)[0].getNames());
    return DoctorFinding.ok(MESSAGES.get("dataNode.ok", nodes));
  }
}
