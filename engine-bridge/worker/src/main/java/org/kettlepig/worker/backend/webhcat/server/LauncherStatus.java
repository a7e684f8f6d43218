package org.kettlepig.worker.backend.webhcat.server;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobStatus;

/** What WebHCat says of a launcher job, the one task that runs Pig's command line. */
final class LauncherStatus {
  private static final Pattern PERCENT = Pattern.compile("(\\d{1,3})% complete");

  private final JsonNode reply;

  LauncherStatus(JsonNode reply) {
    this.reply = reply;
  }

  /** Empty until Pig has ended. The launcher succeeds whatever this is. */
  OptionalInt exitValue() {
    JsonNode value = reply.path("exitValue");
    return value.isIntegralNumber() ? OptionalInt.of(value.asInt()) : OptionalInt.empty();
  }

  /** Hadoop 1 has only the state's number. */
  String state() {
    int number = reply.at("/status/runState").asInt();
    return reply.at("/status/state").asText(JobStatus.getJobRunState(number));
  }

  boolean hasEnded() {
    return state().matches("SUCCEEDED|FAILED|KILLED");
  }

  String failureInfo() {
    String info = reply.at("/status/failureInfo").asText("").strip();
    return info.equals("NA") ? "" : info;
  }

  OptionalInt percent() {
    Matcher percent = PERCENT.matcher(reply.path("percentComplete").asText(""));
    return percent.find()
        ? OptionalInt.of(Integer.parseInt(percent.group(1)))
        : OptionalInt.empty();
  }

  /** Whether it is a launcher that has started since then, and has no submission on record. */
  boolean isUnrecordedSince(Instant time) {
    return reply.at("/profile/jobName").asText().equals("TempletonControllerJob")
        && reply.at("/status/startTime").asLong() >= time.toEpochMilli()
        && submittedFields().isEmpty()
        && !hasEnded();
  }

  /** The submission's fields. WebHCat records them only after it has started the job. */
  String submittedFields() {
    JsonNode fields = reply.path("userargs");
    return fields.size() == 0 ? "" : fields.toString();
  }
}
