package org.kettlepig.worker.outputs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Options.Rename;
import org.apache.hadoop.fs.Path;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.worker.files.PlainFileSystem;

public class StagingAreaTest {
  @Rule public final PigFolder folder = PigFolder.onThisClassPath();

  private final Configuration configuration = new Configuration(false);
  private final List<String> log = new ArrayList<>();

  /** Stops dead before a chosen change, as a killed process does. */
  public static class Mortal extends PlainFileSystem {
    static int changesLeft = Integer.MAX_VALUE;

    @Override
    @SuppressWarnings("deprecation")
    protected void rename(Path from, Path to, Rename... options) throws IOException {
      change();
      super.rename(from, to, options);
    }

    /** File by file, so that death can come in the middle. */
    @Override
    public boolean delete(Path path, boolean recursive) throws IOException {
      String[] names = recursive ? pathToFile(path).list() : null;
      for (String name : names == null ? new String[0] : names) {
        delete(new Path(path, name), true);
      }
      change();
      return super.delete(path, recursive);
    }

    private static void change() {
      if (changesLeft-- <= 0) {
        throw new ThreadDeath();
      }
    }
  }

  @Before
  public void useMortalFiles() {
    Mortal.changesLeft = Integer.MAX_VALUE;
    configuration.set("fs.file.impl", Mortal.class.getName());
    configuration.setBoolean("fs.file.impl.disable.cache", true);
  }

  @Test
  public void aKillAtAnyStepOfAReplacementEndsInTheOldOrTheNewWhole() throws IOException {
    Set<List<String>> seen = new HashSet<>();
    boolean killed = true;
    for (int step = 0; killed; step++) {
      String out = step + "/out";
      folder.write(out + "/part-1", "old 1");
      folder.write(out + "/part-2", "old 2");
      StagingArea area = stage(out);
      Mortal.changesLeft = step;
      try {
        area.commit(path(out), true, configuration);
        area.clear(configuration);
        killed = false;
      } catch (ThreadDeath death) {
        liftClaim(area);
      }
      Mortal.changesLeft = Integer.MAX_VALUE;

      StagingArea.recoverBeside(path(out), configuration, log::add);

      seen.add(folder.rows(out));
      assertThat(FileUtils.listFiles(folder.path("" + step).toFile(), null, true)).hasSize(2);
    }
    assertThat(seen).containsOnly(List.of("old 1", "old 2"), List.of("new 1", "new 2"));
  }

  @Test
  public void aCommitNeverMovesIntoOrOverWhatAppearedMeanwhile() throws IOException {
    StagingArea area = stage("out");
    folder.write("out/part-9", "theirs");

    assertThatIOException().isThrownBy(() -> area.commit(path("out"), false, configuration));
    area.clear(configuration);

    assertThat(folder.path("out").toFile().list()).containsOnly("part-9");
    assertThat(folder.getRoot().list()).containsOnly("out");
  }

  @Test
  public void tasksCannotBringAClearedAreaBack() throws IOException {
    StagingArea area = stage("made/out");
    area.clear(configuration);

    Path late = new Path(area.staged(path("made/out")), "part-3");
    assertThatIOException().isThrownBy(() -> late.getFileSystem(configuration).create(late));
    assertThat(folder.getRoot().list()).isEmpty();
  }

  @Test
  public void anAreaThatWasRemovedUnderARunIsNotCommitted() throws IOException {
    StagingArea area = stage("out");
    FileUtils.deleteDirectory(new File(new Path(area.toString()).toUri()));
    write(area, "out", "part-3", "new 3");

    assertThatIOException()
        .isThrownBy(() -> area.commit(path("out"), false, configuration))
        .withMessageContaining("was removed");
  }

  @Test
  public void replacingALinkLeavesWhatItLedTo() throws IOException {
    folder.write("elsewhere/part-1", "precious");
    Files.createSymbolicLink(folder.path("out"), folder.path("elsewhere"));
    StagingArea area = stage("out");
    configuration.set("fs.file.impl", PlainFileSystem.class.getName());

    area.commit(path("out"), true, configuration);
    area.clear(configuration);

    assertThat(folder.rows("out")).containsExactly("new 1", "new 2");
    assertThat(folder.rows("elsewhere")).containsExactly("precious");
  }

  @Test
  public void anAreaWithoutProofOfItsOwnersDeathStays() throws IOException {
    String unclaimed = ".kettle-pig-" + "0".repeat(32);
    folder.write(unclaimed + "/_new/out/part-1", "from another machine");
    stage("out");

    StagingArea.recoverBeside(path("out"), configuration, log::add);

    assertThat(folder.getRoot().list()).hasSize(2).contains(unclaimed);
    assertThat(log).isEmpty();
  }

  private StagingArea stage(String out) throws IOException {
    StagingArea area = StagingArea.beside(path(out), configuration);
    area.open(configuration, log::add);
    write(area, out, "part-1", "new 1");
    write(area, out, "part-2", "new 2");
    return area;
  }

  private void write(StagingArea area, String out, String name, String row) throws IOException {
    folder.write(area.staged(path(out)).toUri().getPath() + "/" + name, row);
  }

  /** Does what the operating system does for a dead process: the file stays, the lock goes. */
  private static void liftClaim(StagingArea area) throws IOException {
    Path name = new Path(area.toString());
    java.nio.file.Path claim =
        java.nio.file.Path.of(name.toUri().getPath(), name.getName() + ".lock");
    if (Files.exists(claim)) {
      Claims.giveUp(claim);
      Files.createFile(claim);
    }
  }

  private Path path(String name) {
    return new Path("file", null, folder.path(name).toString());
  }
}
