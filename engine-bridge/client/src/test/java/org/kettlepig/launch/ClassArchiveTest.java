package org.kettlepig.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class ClassArchiveTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void onlyAnOldListWithoutItsArchiveIsForgotten() throws IOException {
    Path archive = folder.getRoot().toPath().resolve("local.jsa");
    Path list = Files.createFile(ClassArchive.listOf(archive));
    ClassArchive.forgetAbandoned(archive);
    assertThat(list).as("while its maker may be at work").exists();

    Files.setLastModifiedTime(list, FileTime.fromMillis(0));
    Files.createFile(archive);
    ClassArchive.forgetAbandoned(archive);
    assertThat(list).as("beside its archive").exists();

    Files.delete(archive);
    ClassArchive.forgetAbandoned(archive);
    assertThat(list).doesNotExist();
  }
}
