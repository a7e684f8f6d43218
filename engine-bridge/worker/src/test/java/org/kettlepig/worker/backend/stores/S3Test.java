package org.kettlepig.worker.backend.stores;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.Before;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Finding;
import org.kettlepig.events.Outcome;
import org.kettlepig.events.Rows;
import org.kettlepig.host.Host;
import org.kettlepig.request.Requests;
import org.kettlepig.run.Inspector;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Secrets;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.HttpRelay;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.PigFolder.Run;
import org.kettlepig.testing.S3Server;
import org.kettlepig.testing.Slow;
import org.kettlepig.testing.UdfJar;

/** Local runs against a real S3 server. In the scripts, ~ is the test's bucket. */
@Category(Slow.class)
public class S3Test {
  @ClassRule public static final S3Server S3 = new S3Server();
  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  private String bucket;

  @Before
  public void makeBucket() throws IOException {
    bucket = S3.newBucket();
    S3.write(bucket, "in/1.tsv", "north\t1", "south\t2");
    S3.write(bucket, "in/2.tsv", "north\t3");
    S3.relay().intercept(request -> Optional.empty());
  }

  @Test
  public void scriptsJarsGlobsAndCommandsWorkUnderEachSchemeWithTheOldKeyNames() throws Exception {
    Path jar =
        UdfJar.build(
            pig.path("udf.jar"),
            pig.newHost().installation(),
            "Seven",
            "public class Seven extends org.apache.pig.EvalFunc<Integer> {",
            "  public Integer exec(org.apache.pig.data.Tuple input) { return 7; }",
            "}");
    S3.write(bucket, "udf.jar", Files.readAllBytes(jar));
    pig.write("note.txt", "note");
    String script =
        String.join(
            "\n",
            "REGISTER 's3://~/udf.jar';",
            "fs -mkdir s3://~/notes",
            "fs -put note.txt s3n://~/notes/a.txt",
            "fs -mv s3a://~/notes/a.txt s3a://~/notes/b.txt",
            "sales = LOAD 's3://~/in/*.tsv' AS (region:chararray, n:int);",
            "sums = FOREACH (GROUP sales BY region) GENERATE group, SUM(sales.n), Seven();",
            "STORE sums INTO 's3n://~/out';",
            "rmf s3a://~/in/2.tsv",
            "fs -cat s3://~/notes/b.txt");
    S3.write(bucket, "main.pig", script.replace("~", bucket));
    Settings settings =
        S3Server.with(
            S3.withoutKeys(pig.script()).with(Setting.SCRIPT_FILE, "s3://" + bucket + "/main.pig"),
            NamedValue.of("fs.s3n.awsAccessKeyId", S3Server.ACCESS_KEY),
            NamedValue.of("fs.s3n.awsSecretAccessKey", S3Server.SECRET_KEY, true));

    Run run = pig.run(settings).succeeded();

    assertThat(S3.rows(bucket, "out")).containsExactly("north\t4\t7", "south\t2\t7");
    assertThat(run.printed()).containsExactly("note");
    assertThat(S3.keys(bucket))
        .contains("out/_SUCCESS", "notes/b.txt")
        .doesNotContain("in/2.tsv", "notes/a.txt")
        .noneMatch(key -> key.contains("kettle-pig"));
    assertThat(run.log())
        .contains("Stored 2 records in s3n://" + bucket + "/out")
        .doesNotContainPattern("(?i)warn|amazon|SLF4J|metrics|deprecat|committer");
  }

  @Test
  public void pigsOwnCommandsWorkInABucketAndThenOnLocalFilesAgain() throws IOException {
    pig.write("note.txt", "note");

    Run run =
        pig.run(
                script(
                    "mkdir s3://~/notes",
                    "copyFromLocal note.txt s3://~/notes/a.txt",
                    "mv s3://~/notes/a.txt s3://~/notes/b.txt",
                    "cp s3://~/notes/b.txt s3://~/notes/c.txt",
                    "cat s3://~/notes/c.txt",
                    "ls s3://~/in",
                    "copyToLocal s3://~/notes/b.txt back.txt",
                    "mkdir here",
                    "mv back.txt here/back.txt"))
            .succeeded();

    assertThat(S3.keys(bucket))
        .contains("notes/b.txt", "notes/c.txt")
        .doesNotContain("notes/a.txt");
    assertThat(run.printed()).startsWith("note").anyMatch(line -> line.contains("/in/2.tsv"));
    assertThat(pig.path("here/back.txt")).hasContent("note");

    // The second path is on this machine, and must not be taken for one in the bucket.
    pig.run(script("mv s3://~/notes/b.txt " + pig.path("moved.txt"))).failed();
    assertThat(S3.keys(bucket)).contains("notes/b.txt");
  }

  @Test
  public void cdIntoABucketIsRefusedBeforeAnythingIsChanged() throws IOException {
    pig.write("kept", "x");

    Run run = pig.run(script("rmf kept", "cd s3://~/in", "a = LOAD '1.tsv';", "DUMP a;"));

    assertFails(run, 2, "cd cannot go to s3://" + bucket + "/in", "%declare dir 's3://");
    assertThat(pig.path("kept")).exists();
  }

  @Test
  public void cdIntoABucketInAScriptThatTheRunWritesStopsItThere() throws IOException {
    pig.write("kept", "x");

    pig.write("text", "cd s3a://" + bucket + "/in");

    Run run = pig.run(script("sh cp text made.pig", "run made.pig", "rmf kept"));

    assertThat(run.failed().headline()).contains("made.pig:1:", "default file system, file:///");
    assertThat(pig.path("kept")).exists();
  }

  @Test
  public void anInputIsNotReplacedThroughAnotherScheme() throws IOException {
    Settings settings = script("a = LOAD 's3n://~/in/1.tsv';", "STORE a INTO 's3://~/in';");

    Diagnosis diagnosis = pig.run(settings.with(Setting.EXISTING_OUTPUT, "replace")).failed();

    assertThat(diagnosis.cause()).contains("s3://" + bucket + "/in", "1.tsv");
    assertThat(S3.keys(bucket)).containsExactly("in/1.tsv", "in/2.tsv");
  }

  @Test
  public void checkSendsNoRequestAndAPreviewReadsWithTheKeysOfTheProfile() throws IOException {
    pig.write(
        "credentials",
        "[default]",
        "aws_access_key_id=" + S3Server.ACCESS_KEY,
        "aws_secret_access_key=" + S3Server.SECRET_KEY);
    String load = "a = LOAD 's3a://" + bucket + "/in' AS (region, n:int);";
    Host host = pig.newHost();
    Requests requests =
        Requests.of(
            S3.withoutKeys(pig.script(load, "STORE a INTO 's3://" + bucket + "/out';")), host);

    try (Inspector inspector = new Inspector(host.installation())) {
      Outcome check = inspector.ask(requests.check(), event -> {}, () -> false);
      assertThat(check.all(Finding.class)).isEmpty();
      assertThat(S3.relay().requests()).isEmpty();

      Outcome preview = inspector.ask(requests.preview("a"), event -> {}, () -> false);
      assertThat(preview.diagnosis()).isNull();
      assertThat(preview.all(Rows.class).get(0).values()).hasSize(3);
    }
    assertThat(S3.relay().requests()).allMatch(request -> request.matches("(GET|HEAD) .*"));
  }

  @Test
  public void aWrongKeyIsFoundAtItsLineBeforeAnythingIsChanged() throws IOException {
    pig.write("kept", "x");
    Settings settings = script("rmf kept", "a = LOAD 's3://~/in';", "STORE a INTO 'out';");

    Settings unmarked = S3Server.with(settings, NamedValue.of("fs.s3a.secret.key", "wrong-key"));

    Run run = pig.run(unmarked);

    assertFails(run, 2, "does not accept the key (403 SignatureDoesNotMatch", "fs.s3a.secret.key");
    assertThat(Secrets.of(Requests.of(unmarked, pig.newHost()).settings()).mask("wrong-key"))
        .isEqualTo(Secrets.MASK);
    assertThat(S3.relay().requests()).hasSize(1);
    assertThat(pig.path("kept")).exists();
  }

  @Test
  public void aWrongBucketIsFoundAtItsLineWhenASetFollows() throws IOException {
    Settings settings =
        script("a = LOAD 's3a://~/in';", "b = LOAD 's3a://typo/in';", "SET fs.s3a.x y;", "DUMP b;");

    assertFails(pig.run(settings), 2, "there is no such bucket", "spelling");
  }

  @Test
  public void aClosedEndpointIsATemporaryFailure() throws IOException {
    String closed = "http://127.0.0.1:" + HttpRelay.freePort();

    Run run = pig.run(S3Server.with(upload(), NamedValue.of("fs.s3a.endpoint", closed)));

    assertFails(run, 2, closed + ", cannot be used: the connection was refused", "endpoint");
    assertThat(run.failed().isTransient()).isTrue();
  }

  /** S3Proxy accepts any region, so the relay answers as Amazon does. */
  @Test
  public void aWrongRegionIsExplained() throws IOException {
    S3.relay().intercept(request -> HttpRelay.error(400, "AuthorizationHeaderMalformed"));

    assertFails(pig.run(upload()), 2, "another region", "fs.s3a.endpoint.region");
  }

  @Test
  public void withoutCredentialsNothingIsSent() throws IOException {
    Run run = pig.run(S3.withoutKeys(upload().with(Setting.PROPERTIES, List.of())));

    assertFails(run, 2, "no complete credentials", "fs.s3a.access.key");
    assertThat(S3.relay().requests()).isEmpty();
  }

  @Test
  public void aKeyInTheUrlIsRefusedAndNotShown() throws IOException {
    Run run = pig.run(script("a = LOAD 's3n://KEY:se/cret@~/in';", "DUMP a;"));

    assertFails(run, 1, "has a key in it", "fs.s3a.secret.key");
    assertThat(run.log()).doesNotContain("KEY:se", "cret@");
  }

  @Test
  public void aFileSystemThatTheScriptNamesIsKept() throws IOException {
    Run run =
        pig.run(
            script("SET fs.s3.impl 'com.example.OtherS3';", "a = LOAD 's3://~/in';", "DUMP a;"));

    assertThat(run.failed().cause()).contains("com.example.OtherS3");
    assertThat(S3.relay().requests()).isEmpty();
  }

  private Settings upload() throws IOException {
    pig.write("in", "x");
    return script("a = LOAD 'in';", "STORE a INTO 's3a://~/out';");
  }

  private Settings script(String... lines) throws IOException {
    return S3.withKeys(pig.script(String.join("\n", lines).replace("~", bucket)));
  }

  private static void assertFails(Run run, int line, String cause, String fix) {
    Diagnosis diagnosis = run.failed();
    assertThat(diagnosis.headline()).contains("script.pig:" + line + ":", cause);
    assertThat(diagnosis.fix()).contains(fix);
  }
}
