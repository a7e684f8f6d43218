package org.kettlepig.worker.step.comparison;

import com.google.auto.value.AutoValue;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.pig.impl.util.ObjectSerializer;

/** What a trial produced, saved in its folder for the worker that runs the other engine. */
@AutoValue
public abstract class TrialRecord implements Serializable {
  private static final String FILE = "record";

  abstract List<RecordedOutput> outputs();

  /** The count of each kind of Pig's warnings that occurred. */
  abstract Map<String, Long> warnings();

  public static TrialRecord of(List<RecordedOutput> outputs, Map<String, Long> warnings) {
    return new AutoValue_TrialRecord(List.copyOf(outputs), Map.copyOf(warnings));
  }

  static TrialRecord read(File trial) throws IOException {
    return (TrialRecord)
        ObjectSerializer.deserialize(Files.readString(trial.toPath().resolve(FILE)));
  }

  public void saveIn(File trial) throws IOException {
    Files.writeString(trial.toPath().resolve(FILE), ObjectSerializer.serialize(this));
  }
}
