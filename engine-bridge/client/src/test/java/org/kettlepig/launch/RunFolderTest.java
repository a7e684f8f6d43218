package org.kettlepig.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class RunFolderTest {
  @Rule public final TemporaryFolder temporary = new TemporaryFolder();

  @Test
  public void newFolderSweepsOnlyThoseOfDeadRuns() throws IOException {
    Path parent = temporary.getRoot().toPath();
    RunFolder live = RunFolder.createIn(parent);
    Path dead = temporary.newFolder("kettle-pig-run-dead").toPath();
    Files.write(dead.resolve("host.lock"), new byte[1]);
    Path beingMade = temporary.newFolder("kettle-pig-run-young").toPath();
    Files.createFile(beingMade.resolve("host.lock"));

    RunFolder.createIn(parent).delete();

    assertThat(parent.toFile().list()).containsOnly(live.name(), "kettle-pig-run-young");
    live.delete();
  }

  @Test
  public void deletingFollowsNoLinks() throws IOException {
    Path precious = Files.createFile(temporary.newFolder("data").toPath().resolve("precious"));
    RunFolder folder = RunFolder.createIn(temporary.getRoot().toPath());
    Files.createSymbolicLink(folder.path().resolve("link"), precious.getParent());

    folder.delete();

    assertThat(folder.path()).doesNotExist();
    assertThat(precious).exists();
  }
}
