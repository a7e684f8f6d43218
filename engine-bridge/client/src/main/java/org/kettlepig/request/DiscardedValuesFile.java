package org.kettlepig.request;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;

/** The CSV file of {@link Setting#DISCARDED_FILE}. The host starts it, and workers add to it. */
public final class DiscardedValuesFile implements AutoCloseable {
  private static final Messages MESSAGES = Messages.of(DiscardedValuesFile.class);
  private static final byte[] HEADER = "input,line,field,type\n".getBytes(UTF_8);

  private final Writer out;

  /** For adding to a file that has been started. */
  public DiscardedValuesFile(String path) throws IOException {
    out = Files.newBufferedWriter(Path.of(path), APPEND);
  }

  /** Replaces the list of an earlier run, but no other file. Takes resolved settings. */
  public static void start(Settings settings) {
    String name = settings.get(Setting.DISCARDED_FILE);
    if (name.isEmpty()) {
      return;
    }
    Path file = Path.of(name);
    String label = Setting.DISCARDED_FILE.label();
    try {
      if (Files.exists(file) && !isList(file)) {
        throw new Failure(MESSAGES, "discarded.taken", label, file);
      }
      Files.createDirectories(Objects.requireNonNull(file.getParent()));
      Files.write(file, HEADER);
    } catch (IOException e) {
      throw new Failure(Diagnosis.of(MESSAGES.get("discarded.unwritable", label, file, e)), e);
    }
  }

  private static boolean isList(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] start = in.readNBytes(HEADER.length);
      return start.length == 0 || Arrays.equals(start, HEADER);
    }
  }

  public void add(String input, long line, String field, String type) throws IOException {
    out.write(cell(input) + "," + line + "," + cell(field) + "," + type + "\n");
  }

  private static String cell(String text) {
    return text.chars().anyMatch(c -> ",\"\r\n".indexOf(c) >= 0)
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
