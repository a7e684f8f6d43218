package org.kettlepig.launch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.Assume.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class JarIndexTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final List<Path> jars = new ArrayList<>();

  @Before
  public void needAJavaThatReadsIndexes() {
    assumeTrue("This Java ignores an index", Runtime.version().feature() <= JarIndex.LAST_JAVA);
  }

  @Test
  public void aJarIsOpenedOnlyForOneOfItsOwnFolders() throws IOException {
    jar("first", "a/b/one");
    jar("second", "c/two", "top.xml", "META-INF/note");
    try (URLClassLoader loader = indexed()) {
      assertThat(read(loader, "a/b/one")).containsExactly("first");
      assertThat(read(loader, "a/b/none")).isEmpty();
      assertThat(read(loader, "none.xml")).isEmpty();
      assertThat(read(loader, "META-INF/services/none")).isEmpty();

      // A jar that was open already would still give its old content.
      Files.delete(jars.get(1));
      write("second", "opened late", "c/two", "top.xml", "META-INF/note");
      for (String name : List.of("c/two", "top.xml", "META-INF/note")) {
        assertThat(read(loader, name)).containsExactly("opened late");
      }
    }
  }

  @Test
  public void theProvidersOfAServiceComeFromEveryJar() throws IOException {
    jar("first", "META-INF/services/a.Service");
    jar("second", "META-INF/services/a.Service");
    jar("third", "META-INF/services/a.Service", "META-INF/INDEX.LIST");
    try (URLClassLoader loader = indexed()) {
      assertThat(read(loader, "META-INF/services/a.Service"))
          .containsExactly("first\nsecond\n", "third");
    }
  }

  @Test
  public void aFolderThatOnlyALaterVersionOfAJarHasCanBeSearched() throws IOException {
    jars.add(
        write("new", "Multi-Release: true\n", "META-INF/MANIFEST.MF", "META-INF/versions/9/a/one"));
    try (URLClassLoader loader = indexed()) {
      assertThat(loader.getResource("a/one")).isNotNull();
      assertThat(loader.getResource("a/none")).isNull();
    }
  }

  private void jar(String name, String... files) throws IOException {
    jars.add(write(name, name, files));
  }

  private Path write(String name, String content, String... files) throws IOException {
    Path jar = folder.getRoot().toPath().toRealPath().resolve(name + ".jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String file : files) {
        out.putNextEntry(new ZipEntry(file));
        out.write(content.getBytes(UTF_8));
      }
    }
    return jar;
  }

  private URLClassLoader indexed() throws IOException {
    JarIndex index = new JarIndex(folder.getRoot().toPath().resolve("local.jsa"));
    index.make(jars);
    List<URL> urls = new ArrayList<>();
    urls.add(new File(index.before("").replace(File.pathSeparator, "")).toURI().toURL());
    for (Path jar : jars) {
      urls.add(jar.toFile().toURI().toURL());
    }
    return new URLClassLoader(urls.toArray(new URL[0]), null);
  }

  private static List<String> read(ClassLoader loader, String name) throws IOException {
    List<String> copies = new ArrayList<>();
    for (URL url : Collections.list(loader.getResources(name))) {
      try (InputStream in = url.openStream()) {
        copies.add(new String(in.readAllBytes(), UTF_8));
      }
    }
    return copies;
  }
}
