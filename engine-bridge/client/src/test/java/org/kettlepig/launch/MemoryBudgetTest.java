package org.kettlepig.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.Test;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;

public class MemoryBudgetTest {
  private static final Settings GIGABYTE = Settings.DEFAULTS.with(Setting.WORKER_HEAP, "1g");

  private final MemoryBudget budget = new MemoryBudget(() -> 3L << 30);

  @Test(timeout = 60_000)
  public void workerThatDoesNotFitWaitsUntilAnotherEnds() throws Exception {
    assertThat(fitsNow(GIGABYTE)).isTrue();
    assertThat(fitsNow(GIGABYTE)).isTrue();
    CountDownLatch waits = new CountDownLatch(1);
    FutureTask<Boolean> third =
        new FutureTask<>(() -> budget.acquire(GIGABYTE, waits::countDown, () -> false));
    new Thread(third).start();
    waits.await();
    assertThat(third.isDone()).isFalse();
    assertThat(fitsNow(GIGABYTE.with(Setting.WORKER_HEAP, "64m"))).as("jumps the queue").isFalse();

    budget.release(GIGABYTE);

    assertThat(third.get()).isTrue();
  }

  @Test
  public void workerLargerThanTheMachineRunsAlone() throws InterruptedException {
    assertThat(fitsNow(GIGABYTE.with(Setting.WORKER_HEAP, "8G"))).isTrue();
    assertThat(fitsNow(GIGABYTE)).isFalse();
  }

  private boolean fitsNow(Settings settings) throws InterruptedException {
    return budget.acquire(settings, () -> {}, () -> true);
  }
}
