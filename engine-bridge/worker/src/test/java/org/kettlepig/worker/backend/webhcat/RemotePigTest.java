package org.kettlepig.worker.backend.webhcat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.After;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Event;
import org.kettlepig.events.Failure;
import org.kettlepig.launch.RunFolder;
import org.kettlepig.request.ClusterAccess;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.Slow;
import org.kettlepig.testing.webhcat.HttpCall;
import org.kettlepig.testing.webhcat.StandInJob;
import org.kettlepig.testing.webhcat.WebHcatServer;
import org.kettlepig.worker.backend.webhcat.server.RemotePig;
import org.kettlepig.worker.backend.webhcat.server.ServerAccess;
import org.kettlepig.worker.backend.webhcat.server.ServerException;
import org.kettlepig.worker.backend.webhcat.server.WebHdfsFiles;
import org.kettlepig.worker.runtime.journal.Journal;

/** One submission against a server that misbehaves, in this JVM. */
public class RemotePigTest extends WebHcatFixture {
  private static final String POLL = "GET .*/jobs/job";

  private final List<Event> events = new CopyOnWriteArrayList<>();
  private final RunFolder folder = RunFolder.create();
  private final Journal journal = new Journal(folder);

  @After
  public void removeFolder() {
    journal.close(events::add);
    folder.delete();
  }

  @Test
  public void theResultIsPigsExitValueThoughTheLauncherSucceeds() throws IOException {
    endJobsAtOnce("SUCCEEDED", 6);

    assertThat(run(script())).isEqualTo(6);
    assertThat(folder.hasLeftovers()).isFalse();
  }

  @Test
  public void theJobsOfAPigThatWasKilledAreKilledToo() throws IOException {
    endJobsAtOnce("SUCCEEDED", 137);

    assertThat(run(script())).isEqualTo(137);
    journal.close(events::add);
    assertThat(server.jobs().get(0).wasKilled()).isTrue();
  }

  @Test
  public void aLauncherWithNoExitValueIsAFailureAndItsJobsAreKilled() {
    endJobsAtOnce("SUCCEEDED", null);

    assertThat(failure(() -> run(script())).cause()).contains("SUCCEEDED with no exit value");
    journal.close(events::add);
    assertThat(server.jobs().get(0).wasKilled()).isTrue();
  }

  @Test
  public void aSubmissionWhoseReplyIsLostIsFoundAndNotSentAgain() throws IOException {
    endJobsAtOnce("SUCCEEDED", 5);
    run(script());
    List<Consumer<HttpCall>> losses =
        List.of(HttpCall::drop, call -> call.reply(503, "<html>"), call -> call.reply(504, ""));
    for (Consumer<HttpCall> loss : losses) {
      server.on(
          SUBMISSION,
          (call, real) -> {
            real.handle(call);
            server.jobs().get(server.jobs().size() - 1).end("SUCCEEDED", 0);
            loss.accept(call);
          });

      assertThat(run(script())).isZero();
    }
    assertThat(server.calls(SUBMISSION)).hasSize(1 + losses.size());
  }

  @Test
  public void aLostSubmissionWithNoJobIsNotRetriedAndStaysInTheJournal() {
    server.on(SUBMISSION, (call, real) -> call.drop());

    Diagnosis failure = failure(() -> run(impatient()));
    journal.close(events::add);

    assertThat(failure.cause()).contains("not known whether the script was started");
    assertThat(failure.isTransient()).isFalse();
    assertThat(server.calls(SUBMISSION)).hasSize(1);
    assertThat(folder.hasLeftovers()).isTrue();
    // No later run may look for this server.
    assertThat(folder.journal().toFile().listFiles()).allMatch(File::delete);
  }

  @Test
  public void aBusyServerIsAskedAgain() throws IOException {
    server.on(POLL, (call, real) -> endAndAnswer(call, real, 0));
    server.on(SUBMISSION, 2, (call, real) -> call.reply(429, "{\"error\":\"Too many\"}"));

    assertThat(run(script())).isZero();
    assertThat(server.jobs()).hasSize(1);
  }

  @Test
  public void aServerThatStaysBusyIsATemporaryFailure() {
    server.on(SUBMISSION, (call, real) -> call.reply(503, "{\"error\":\"Busy, please retry\"}"));

    assertThat(failure(() -> run(impatient())).isTransient()).isTrue();
    assertThat(folder.hasLeftovers()).isFalse();
  }

  @Test
  public void webHcatsOwnErrorIsShown() {
    server.on(SUBMISSION, (call, real) -> call.reply(500, "{\"error\":\"Unable to get job id\"}"));

    assertThat(failure(() -> run(script())).cause()).contains("500", "Unable to get job id");
    assertThat(server.calls(SUBMISSION)).hasSize(1);
  }

  @Test
  @Category(Slow.class)
  public void theJobThatWebHcatStartedAndFailedToRecordIsKilled() {
    failAfterStarting(StandInJob::makeForeign, StandInJob::loseSubmission);

    Diagnosis failure = failure(() -> run(script()));
    journal.close(events::add);

    assertThat(server.jobs()).extracting(StandInJob::wasKilled).containsExactly(false, true);
    assertThat(failure.cause()).contains("500", server.jobs().get(1).id());
    assertThat(failure.isTransient()).isFalse();
    assertThat(folder.hasLeftovers()).isFalse();
  }

  @Test
  @Category(Slow.class)
  public void ofSeveralUnrecordedJobsNoneIsKilledAndAllAreNamed() {
    failAfterStarting(StandInJob::loseSubmission, StandInJob::loseSubmission);

    Diagnosis failure = failure(() -> run(script()));
    journal.close(events::add);

    assertThat(server.jobs()).noneMatch(StandInJob::wasKilled);
    assertThat(failure.cause()).contains(server.jobs().get(0).id(), server.jobs().get(1).id());
  }

  @Test
  public void pollingOutlastsDroppedConnectionsAndAJobThatIsBrieflyUnknown() throws IOException {
    AtomicInteger polls = new AtomicInteger();
    server.on(
        POLL,
        (call, real) -> {
          int number = polls.incrementAndGet();
          if (number > 4) {
            endAndAnswer(call, real, 0);
          } else if (number == 4) {
            call.reply(400, "{\"error\":\"Could not find job\"}");
          }
        });

    assertThat(run(script())).isZero();
  }

  @Test
  public void aJobThatCannotBeFollowedIsKilledAndNotRetried() {
    server.on(POLL, 1, (call, real) -> call.reply(502, ""));

    Diagnosis failure = failure(() -> run(impatient()));
    journal.close(events::add);

    assertThat(failure.cause()).contains("is not known");
    assertThat(failure.isTransient()).isFalse();
    assertThat(server.jobs().get(0).wasKilled()).isTrue();
  }

  @Test
  public void aCertificateMustBeTrustedAndNameTheHost() {
    String byName = server.url().replace("127.0.0.1", "localhost");

    assertThat(failure(() -> run(script().with(Setting.WEBHCAT_CERTIFICATE, ""))).cause())
        .contains("is not trusted");
    assertThat(failure(() -> run(script().with(Setting.WEBHCAT_URL, byName))).cause())
        .contains("is not trusted", "localhost");
    assertThat(server.calls("")).isEmpty();
    assertThat(folder.hasLeftovers()).isFalse();
  }

  @Test
  public void noRedirectTakesThePasswordToAnotherServer() throws IOException {
    try (WebHcatServer other = new WebHcatServer(pig.path("other"), certificate);
        WebHcatServer plain = new WebHcatServer(pig.path("plain"), null)) {
      other.on("", (call, real) -> call.reply(201, ""));
      server.on(
          "POST|/node",
          (call, real) -> call.reply(307, "").with("Location", other.origin() + call.uri()));
      server.on("/open", (call, real) -> call.reply(307, "").with("Location", plain.url()));
      FileSystem files = FileSystem.get(configuration(script()));

      assertThat(failure(() -> run(script())).cause()).contains("redirects to " + other.origin());
      files.create(new org.apache.hadoop.fs.Path("/node")).close();
      assertThatThrownBy(() -> files.create(new org.apache.hadoop.fs.Path("/open")).close())
          .hasMessageContaining("to plain http");

      assertThat(other.calls("")).singleElement().matches(call -> call.uri().contains("/node"));
      assertThat(other.calls("").get(0).header("Authorization")).isEmpty();
      assertThat(plain.calls("")).isEmpty();
    }
  }

  @Test
  public void aWebHdfsThatIsDownIsNotTakenForAbsent() {
    server.on("/webhdfs/", (call, real) -> call.reply(502, ""));

    assertThat(failure(() -> WebHdfsFiles.find(configuration(script()))).isTransient()).isTrue();
  }

  @Test
  public void runAsUserIsPassedOn() throws IOException {
    endJobsAtOnce("SUCCEEDED", 0);

    run(script().with(Setting.USER, "etl"));

    assertThat(server.calls("")).allMatch(call -> call.uri().endsWith("user.name=ada&doAs=etl"));
  }

  private void endJobsAtOnce(String state, @Nullable Integer exitValue) {
    server.on(
        SUBMISSION,
        (call, real) -> {
          real.handle(call);
          server.jobs().forEach(job -> job.end(state, exitValue));
        });
  }

  /** Starts a job for each change. None has the submission's tag. */
  @SafeVarargs
  private void failAfterStarting(Consumer<StandInJob>... changes) {
    server.on(
        SUBMISSION,
        (call, real) -> {
          for (Consumer<StandInJob> change : changes) {
            real.handle(call);
            change.accept(server.jobs().get(server.jobs().size() - 1));
          }
          call.reply(500, "{\"error\":\"Unable to save the job's state\"}");
        });
  }

  private void endAndAnswer(HttpCall call, HttpCall.Handler real, int exitValue)
      throws IOException {
    server.jobs().get(0).end("SUCCEEDED", exitValue);
    real.handle(call);
  }

  private Settings impatient() throws IOException {
    return script()
        .with(
            Setting.PROPERTIES, List.of(NamedValue.of("kettlepig.webhcat.patience.seconds", "0")));
  }

  private int run(Settings settings) throws IOException {
    return new RemotePig(configuration(settings), journal, events::add)
        .run(List.of(NamedValue.of("execute", "pwd")), null);
  }

  private static Configuration configuration(Settings settings) {
    return ServerAccess.configuration(new ClusterAccess(settings, null));
  }

  private static Diagnosis failure(ThrowingCallable action) {
    Throwable thrown = catchThrowable(action);
    assertThat(thrown).isInstanceOfAny(Failure.class, ServerException.class);
    return thrown instanceof Failure
        ? ((Failure) thrown).diagnosis()
        : ((ServerException) thrown).diagnosis();
  }
}
