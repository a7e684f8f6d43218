package org.kettlepig.worker.batch;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.tools.pigstats.EmptyPigStats;
import org.apache.pig.tools.pigstats.InputStats;
import org.apache.pig.tools.pigstats.JobStats;
import org.apache.pig.tools.pigstats.OutputStats;
import org.apache.pig.tools.pigstats.PigStats;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.DataRead;
import org.kettlepig.events.DataStored;
import org.kettlepig.events.JobEnded;
import org.kettlepig.events.Progress;
import org.kettlepig.worker.channel.Channel;

/** Tells the host what each batch read, stored and ran. */
final class Statistics implements BatchStep {
  private final Channel channel;

  Statistics(Channel channel) {
    this.channel = channel;
  }

  @Override
  public PigStats around(LogicalPlan plan, Rest rest) throws IOException {
    Instant start = Instant.now();
    PigStats stats = rest.launch();
    if (stats.isSuccessful()) {
      channel.send(Progress.of(100));
    }
    if (stats instanceof EmptyPigStats) {
      return stats;
    }
    for (JobStats job : stats.getJobGraph().getJobList()) {
      if (job.getState() != JobStats.JobState.UNKNOWN) {
        channel.send(
            JobEnded.of(
                Objects.toString(job.getJobId(), ""),
                List.of(Objects.toString(job.getAlias(), "").split(",")),
                Objects.toString(job.getFeature(), ""),
                job.isSuccessful(),
                start,
                Instant.now()));
      }
    }
    for (InputStats input : stats.getInputStats()) {
      if (input.isSuccessful()) {
        channel.send(DataRead.of(input.getLocation(), known(input.getNumberRecords())));
      }
    }
    for (OutputStats output : stats.getOutputStats()) {
      if (output.isSuccessful()) {
        channel.send(
            DataStored.of(
                output.getLocation(),
                Objects.toString(output.getAlias(), ""),
                known(output.getNumberRecords()),
                List.of()));
      }
    }
    return stats;
  }

  private static @Nullable Long known(long count) {
    return count < 0 ? null : count;
  }
}
