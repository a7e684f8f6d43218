package org.kettlepig.worker.backend.webhcat;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.events.Level;
import org.kettlepig.events.Outcome;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.RecordingHost;
import org.kettlepig.testing.Slow;
import org.kettlepig.testing.webhcat.StandInJob;

/** Whole runs whose job the test ends, or never ends. No Pig runs. */
@Category(Slow.class)
public class WebHcatFaultsTest extends WebHcatFixture {
  private static final String STORE = "STORE a INTO 'out';";

  @Test
  public void stopKillsTheJobAndKeepsTheOldOutput() throws Exception {
    pig.write(onCluster("out/part-old"), "old");
    RecordingHost host = pig.newHost();
    Future<PigFolder.Run> run =
        start(script(LOAD, STORE).with(Setting.EXISTING_OUTPUT, "replace"), host);
    StandInJob job = awaitJob();

    host.stop();

    assertThat(run.get().outcome().status()).isEqualTo(Outcome.Status.STOPPED);
    assertThat(job.wasKilled()).isTrue();
    assertThat(run.get().log()).contains("Killed the WebHCat job " + job.id());
    assertThat(pig.rows(onCluster("out"))).containsExactly("old");
    assertThat(homeFiles()).containsExactlyInAnyOrder("in.tsv", "out");
  }

  @Test
  public void aStopWhileTheReplyIsAwaitedFindsTheJobAndKillsIt() throws Exception {
    RecordingHost host = pig.newHost();
    CountDownLatch searched = new CountDownLatch(1);
    server.on(
        "GET .*/jobs\\?",
        (call, real) -> {
          real.handle(call);
          searched.countDown();
        });
    server.on(
        SUBMISSION,
        (call, real) -> {
          host.stop();
          // The job starts only after the first search, and its id is never sent.
          Uninterruptibles.awaitUninterruptibly(searched);
          real.handle(call);
          call.drop();
        });

    PigFolder.Run run = pig.run(script(LOAD, STORE), host);

    assertThat(run.outcome().status()).isEqualTo(Outcome.Status.STOPPED);
    assertThat(server.jobs()).singleElement().matches(StandInJob::wasKilled);
    assertThat(homeFiles()).containsExactly("in.tsv");
  }

  @Test
  public void aJobThatStartsAfterTheStoppedWorkerHasEndedIsKilled() throws Exception {
    RecordingHost host = pig.newHost();
    CompletableFuture<List<ProcessHandle>> workers = new CompletableFuture<>();
    CountDownLatch searchedByAnother = new CountDownLatch(1);
    server.on(
        "GET .*/jobs\\?",
        (call, real) -> {
          real.handle(call);
          if (workers.isDone() && workers.join().stream().noneMatch(ProcessHandle::isAlive)) {
            searchedByAnother.countDown();
          }
        });
    server.on(
        SUBMISSION,
        (call, real) -> {
          workers.complete(ProcessHandle.current().children().collect(Collectors.toList()));
          host.stop();
          Uninterruptibles.awaitUninterruptibly(searchedByAnother);
          real.handle(call);
        });

    PigFolder.Run run = pig.run(script(LOAD, STORE).with(Setting.WEBHDFS_URL, "none"), host);

    assertThat(run.outcome().status()).isEqualTo(Outcome.Status.STOPPED);
    assertThat(server.jobs()).singleElement().matches(StandInJob::wasKilled);
    assertThat(run.log()).contains("Killed the WebHCat job");
  }

  @Test
  public void theJobOfAKilledWorkerIsKilledFromTheJournal() throws Exception {
    Future<PigFolder.Run> run = start(script(LOAD, STORE), pig.newHost());
    StandInJob job = awaitJob();

    ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);

    assertThat(run.get().outcome().status()).isEqualTo(Outcome.Status.FAILED);
    assertThat(job.wasKilled()).isTrue();
    assertThat(homeFiles()).containsExactly("in.tsv");
  }

  @Test
  public void successWithoutALogOrAnOutputReplacesNothing() throws Exception {
    pig.write(onCluster("out/part-old"), "old");
    Future<PigFolder.Run> run =
        start(script(LOAD, STORE).with(Setting.EXISTING_OUTPUT, "replace"), pig.newHost());

    awaitJob().end("SUCCEEDED", 0);

    assertThat(run.get().failed().cause()).contains("shows no output for out");
    assertThat(pig.rows(onCluster("out"))).containsExactly("old");
  }

  @Test
  public void withoutItsLogTheResultFollowsTheExitValueAndSecretsStayInTheFile() throws Exception {
    Settings settings =
        script("SET my.token '$token';", LOAD, STORE)
            .with(Setting.QUEUE, "nightly")
            .with(Setting.PARAMETERS, List.of(NamedValue.of("token", "s3cret-one", true)))
            .with(Setting.PROPERTIES, List.of(NamedValue.of("my.key", "s3cret-two", true)));
    RecordingHost host = pig.newHost();
    Future<PigFolder.Run> run = start(settings, host);
    StandInJob job = awaitJob();
    String sent = job.script();
    pig.write(sent.replaceFirst("(?s).*INTO '(.*?)'.*", "$1/part-0"), "new");

    job.end("SUCCEEDED", 0);

    assertThat(run.get().succeeded().log()).contains("stderr could not be fetched");
    assertThat(pig.rows(onCluster("out"))).containsExactly("new");
    assertThat(sent).contains("set my.token 's3cret-one';", "set my.key 's3cret-two';");
    assertThat(job.submission().values("arg"))
        .contains(
            "-Dmapreduce.job.queuename=nightly",
            "-Dpig.script.info.enabled=false",
            "-Dmapreduce.job.redacted-properties=my.key,my.token")
        .noneMatch(argument -> argument.contains("s3cret"));
    assertThat(host.logAt(Level.DETAILED)).doesNotContain("s3cret");
  }

  @Test
  public void aScriptWithAPasswordInAUrlIsNotCopiedIntoPigsJobs() throws Exception {
    Future<PigFolder.Run> run =
        start(script("SET my.url 'ftp://ada:s3cret@127.0.0.1/';", LOAD, "DUMP a;"), pig.newHost());
    StandInJob job = awaitJob();

    job.end("SUCCEEDED", 0);

    run.get().succeeded();
    assertThat(job.submission().values("arg")).contains("-Dpig.script.info.enabled=false");
  }

  @Test
  public void carryingOnCommitsOnlyWhatPigReportsAsStored() throws Exception {
    Settings settings =
        script(LOAD, STORE, "STORE a INTO 'broken';").with(Setting.CONTINUE_ON_FAILURE, true);
    Future<PigFolder.Run> run = start(settings, pig.newHost());
    StandInJob job = awaitJob();
    String good = job.script().replaceFirst("(?s).*'(.*/out)'.*", "$1");
    String bad = job.script().replaceFirst("(?s).*'(.*/broken)'.*", "$1");
    pig.write(good + "/part-0", "new");
    pig.write(bad + "/part-0", "half");
    job.write(
        "stderr",
        "Successfully stored 1 records (4 bytes) in: \"" + good + "\"",
        "Failed to produce result in \"" + bad + "\"");

    job.end("SUCCEEDED", 3);

    assertThat(run.get().failed().headline()).contains("script.pig:3:", "exit value 3");
    assertThat(homeFiles()).containsExactlyInAnyOrder("in.tsv", "out");
  }

  private Future<PigFolder.Run> start(Settings settings, RecordingHost host) {
    return CompletableFuture.supplyAsync(() -> pig.run(settings, host));
  }
}
