package org.kettlepig.events;

import com.google.auto.value.AutoValue;
import java.util.List;

/** The next rows of a DUMP, as Pig prints them. One message for each row would be slow. */
@AutoValue
public abstract class Dumped implements Event {
  public abstract List<String> rows();

  public static Dumped of(List<String> rows) {
    return new AutoValue_Dumped(List.copyOf(rows));
  }
}
