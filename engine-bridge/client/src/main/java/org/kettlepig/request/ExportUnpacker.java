package org.kettlepig.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.kettlepig.events.Failure;
import org.kettlepig.host.Folders;
import org.kettlepig.host.Host;
import org.kettlepig.host.StateFolder;
import org.kettlepig.text.Messages;

/**
 * Unpacks an exported job's files into the state folder, where a worker can open them. The folder
 * is named after their content, so runs of the same export share it.
 */
final class ExportUnpacker {
  private static final Messages MESSAGES = Messages.of(ExportUnpacker.class);
  private static final Duration KEPT_UNUSED = Duration.ofDays(7);

  private final File directory;
  private final Host host;
  private final Map<String, String> locationsById = new TreeMap<>();

  private ExportUnpacker(File directory, Host host) {
    this.directory = directory;
    this.host = host;
  }

  /** The index lies in the job's folder, with the files that it lists. It may be empty. */
  static ExportedFiles unpack(String indexFile, File directory, Host host) {
    try {
      return indexFile.isEmpty()
          ? ExportedFiles.NONE
          : new ExportUnpacker(directory, host).read(indexFile);
    } catch (IOException | IllegalArgumentException e) {
      throw new Failure(MESSAGES, "exported.unreadable", indexFile, e.getMessage());
    }
  }

  private ExportedFiles read(String indexFile) throws IOException {
    Properties saved = new Properties();
    try (InputStream in = ArchiveText.open(indexFile, directory, host)) {
      saved.load(in);
    }
    int slash = Math.max(indexFile.lastIndexOf('/'), indexFile.lastIndexOf('\\'));
    Map<String, String> index = new TreeMap<>();
    for (String key : saved.stringPropertyNames()) {
      index.put(key, saved.getProperty(key));
      if (key.startsWith(ExportedFiles.FILE)) {
        locationsById.put(
            key.substring(ExportedFiles.FILE.length()),
            indexFile.substring(0, slash + 1) + saved.getProperty(key));
      }
    }
    Path folder = StateFolder.subfolder("exports").resolve(digest());
    if (!Files.isDirectory(folder)) {
      writeTo(folder);
    }
    Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
    removeUnused(StateFolder.subfolder("exports"));
    return new ExportedFiles(folder.toString(), indexFile.substring(0, Math.max(0, slash)), index);
  }

  private String digest() throws IOException {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (Map.Entry<String, String> file : locationsById.entrySet()) {
        try (InputStream in =
            new DigestInputStream(ArchiveText.open(file.getValue(), directory, host), digest)) {
          long length = in.transferTo(OutputStream.nullOutputStream());
          digest.update((file.getKey() + "/" + length).getBytes(UTF_8));
        }
      }
      return new BigInteger(1, digest.digest(), 0, 16).toString(Character.MAX_RADIX);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Another run sees the whole folder or none of it. */
  private void writeTo(Path folder) throws IOException {
    Path draft = Files.createTempDirectory(StateFolder.subfolder("exports"), "draft").normalize();
    try {
      for (Map.Entry<String, String> file : locationsById.entrySet()) {
        Path target = draft.resolve(file.getKey()).normalize();
        if (!target.startsWith(draft)) {
          throw new IOException(MESSAGES.get("exported.outside", file.getKey()));
        }
        Files.createDirectories(target.getParent());
        try (InputStream in = ArchiveText.open(file.getValue(), directory, host)) {
          Files.copy(in, target);
        }
      }
      Files.move(draft, folder);
    } catch (IOException e) {
      if (!Files.isDirectory(folder)) {
        throw e;
      }
    } finally {
      Folders.delete(draft);
    }
  }

  private static void removeUnused(Path exports) throws IOException {
    long old = System.currentTimeMillis() - KEPT_UNUSED.toMillis();
    try (Stream<Path> folders = Files.list(exports)) {
      folders.filter(folder -> folder.toFile().lastModified() < old).forEach(Folders::delete);
    }
  }
}
