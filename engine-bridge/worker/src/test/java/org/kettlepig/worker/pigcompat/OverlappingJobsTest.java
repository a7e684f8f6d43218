package org.kettlepig.worker.pigcompat;

import static com.google.common.util.concurrent.Uninterruptibles.joinUninterruptibly;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pig.FilterFunc;
import org.apache.pig.data.Tuple;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.Slow;

/** Jobs that Pig's own engine runs at once each keep their counts. See the patch TaskReports. */
@Category(Slow.class)
public class OverlappingJobsTest {
  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  @Test
  public void valuesThatAJobDiscardsAfterALaterJobHasEndedAreCounted() throws IOException {
    pig.write("in", "1", "x", "y", "z");
    Settings settings =
        pig.script(
                "DEFINE Overtake " + Overtake.class.getName().replace("$", "\\$") + ";",
                "a = LOAD 'in'; a = FILTER a BY Overtake(); a = FOREACH a GENERATE (int) $0;",
                "b = LOAD 'in'; b = FILTER b BY Overtake(); b = FOREACH b GENERATE (int) $0;",
                "STORE a INTO 'first'; STORE b INTO 'second';")
            .with(Setting.STOCK_ENGINE, true)
            .with(Setting.MAX_DISCARDED, "5");

    assertThat(pig.run(settings).failed().cause()).contains("6 values were discarded");
  }

  /** Holds the first task that calls it until a second task has come and ended. */
  public static final class Overtake extends FilterFunc {
    private static final AtomicBoolean CALLED = new AtomicBoolean();
    private static final CompletableFuture<Thread> SECOND = new CompletableFuture<>();

    @Override
    public Boolean exec(Tuple row) {
      if (CALLED.getAndSet(true)) {
        SECOND.complete(Thread.currentThread());
      } else {
        joinUninterruptibly(SECOND.orTimeout(1, MINUTES).join());
      }
      return true;
    }
  }
}
