package org.kettlepig.worker.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.adapter.EntryExport;
import org.kettlepig.events.Level;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.RecordingHost;
import org.kettlepig.testing.Slow;

/** ExportIT runs exports in the real hosts. */
public class ExportTest {
  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  private final Map<String, String> archive = new HashMap<>();
  private RecordingHost host;

  @Before
  public void setJobFolder() {
    host = pig.newHost();
    host.setVariable("JOB", pig.getRoot().getPath());
  }

  @Test
  public void eachNameKeepsItsFileWhenTheOriginalsHaveChanged() throws IOException {
    pig.write("in", "1");
    for (String side : List.of("left", "right")) {
      pig.write(side + "/all.pig", "IMPORT 'one.pig';");
      pig.write(
          side + "/one.pig",
          "DEFINE " + side + "_of(r) RETURNS o { $o = FOREACH $r GENERATE *, '" + side + "'; };");
    }
    Settings exported =
        export(
            pig.script(
                "IMPORT 'left/all.pig';",
                "IMPORT '" + pig.path("right/all.pig") + "';",
                "a = LOAD 'in'; b = left_of(a); c = right_of(b); DUMP c;"));
    pig.write("left/all.pig", "changed");
    Files.delete(pig.path("right/one.pig"));

    assertThat(archive).containsKeys("all.pig", "one.pig", "2-one.pig").hasSize(5);
    assertThat(host.logAt(Level.WARNING)).isEmpty();
    assertThat(pig.run(exported, host).succeeded().printed()).containsExactly("(1,left,right)");

    Files.delete(pig.path("server/one.pig"));
    assertThat(pig.run(exported, host).failed().describe())
        .contains("cannot be unpacked", "one.pig", "export the job again");
  }

  @Test
  public void whatCannotBeCarriedIsNamedInAWarning() throws IOException {
    for (String name : List.of("made.pig", "made.jar", "filter.sh", "a/x.pig", "b/x.pig")) {
      pig.write(name, "-- " + name);
    }
    Settings exported =
        export(
            pig.script(
                    "REGISTER 'hdfs://localhost/udfs.jar';",
                    "IMPORT '$later/macros.pig';",
                    "IMPORT 'absent.pig';",
                    "sh make made.pig made.jar",
                    "run made.pig",
                    "REGISTER made.jar;",
                    "DEFINE f `sh filter.sh` SHIP('filter.sh');",
                    "cd a",
                    "run x.pig",
                    "cd ../b",
                    "run x.pig")
                .with(Setting.PARAMETERS, List.of(NamedValue.of("later", "${LATER}"))));

    assertThat(archive).hasSize(1);
    assertThat(exported.get(Setting.EXPORTED_FILES)).isEmpty();
    assertThat(host.logAt(Level.WARNING))
        .contains(":1: a file", ":2: a file", ":3: a file", ":5: a file", ":6: a file")
        .contains("filter.sh is not exported", "x.pig is not exported", "different files");
  }

  @Test
  public void anIndexCannotWriteOutsideItsFolder() throws IOException {
    Path index = pig.write("bad.files", "file/../../escaped=script.pig");
    Settings settings = pig.script("fs -ls;").with(Setting.EXPORTED_FILES, index.toString());

    assertThat(pig.run(settings, host).failed().cause()).contains("leaves its folder");
  }

  @Test
  @Category(Slow.class)
  public void nothingIsWrittenIntoTheFolderThatCarteHasMadeForAJob() throws IOException {
    Path folder = pig.write("carte/__job_execution_configuration__.xml").getParent();
    host.setVariable("Internal.Entry.Current.Directory", folder.toUri().toString());
    Path kept = pig.path("kept");

    for (String write :
        List.of(
            "STORE a INTO 'out';",
            "STORE a INTO '" + folder.toUri() + "out';",
            "fs -getmerge " + kept + " all.tsv",
            "cd " + pig.getRoot() + "; cp kept carte/copy")) {
      assertThat(pig.run(storing(kept, write, folder.toString()), host).failed().describe())
          .contains("script.pig:2:", "temporary folder", "Working directory");
      assertThat(kept).doesNotExist();
    }
    Path text = pig.write("text", "b = LOAD '" + pig.path("in") + "'; STORE b INTO 'out';");
    String knownLate = "sh cp " + text + " made.pig\nexec made.pig";
    assertThat(
            pig.run(storing(pig.path("first"), knownLate, folder.toString()), host)
                .failed()
                .cause())
        .contains("temporary folder");
    assertThat(pig.path("first")).exists();
    assertThat(folder.resolve("out")).doesNotExist();
    pig.run(storing(kept, "cd " + kept + "; STORE a INTO 'more';", folder.toString()), host)
        .succeeded();
  }

  @Test
  @Category(Slow.class)
  public void aZipsFolderIsTemporaryOnlyIfTheZipWasPassedToAServer() throws IOException {
    Path zip = Files.createDirectory(pig.path("server")).resolve("export.zip");
    String folder = "zip:" + zip.toUri() + "!/";
    host.setVariable("Internal.Entry.Current.Folder", folder);
    Settings settings = storing(pig.path("kept"), "STORE a INTO 'out';", folder);

    writeZip(zip, "__workflow_execution_configuration__.xml");
    assertThat(pig.run(settings, host).failed().cause()).contains("temporary folder");
    writeZip(zip, "workflow.hwf");
    pig.run(settings, host).succeeded();
    assertThat(pig.rows("server/out")).containsExactly("1");
  }

  private static void writeZip(Path zip, String entry) throws IOException {
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
      out.putNextEntry(new ZipEntry(entry));
    }
  }

  private Settings storing(Path output, String secondLine, String directory) throws IOException {
    return pig.script(
            "a = LOAD '" + pig.write("in", "1") + "'; STORE a INTO '" + output + "'; exec;",
            secondLine)
        .with(Setting.WORKING_DIRECTORY, directory);
  }

  /** Unpacks the archive as Carte does, into a folder that then is the job's. */
  private Settings export(Settings settings) throws IOException {
    Settings exported = new EntryExport(host, "${JOB}", Map.of(), archive::put).of(settings);
    Path server = Files.createDirectory(pig.path("server"));
    for (Map.Entry<String, String> file : archive.entrySet()) {
      Files.writeString(server.resolve(file.getKey()), file.getValue());
    }
    host.setVariable("JOB", new File(pig.getRoot(), "server").getPath());
    return exported;
  }
}
