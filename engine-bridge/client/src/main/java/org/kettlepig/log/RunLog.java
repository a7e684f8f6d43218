package org.kettlepig.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Level;
import org.kettlepig.host.Host;
import org.kettlepig.host.StateFolder;
import org.kettlepig.request.Locations;
import org.kettlepig.request.Request;
import org.kettlepig.settings.Secrets;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;

/** Writes a run's lines, masked, to its host and its log file. For use by one thread. */
public final class RunLog implements AutoCloseable {
  private static final Messages MESSAGES = Messages.of(RunLog.class);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss.SSS");

  /** Hosts keep their logs in memory, so they get only so much of what a script produces. */
  private static final int HOST_MEGABYTES = 4;

  private static final int FILE_MEGABYTES = 100;
  private static final int HOST_DUMP_ROWS = 100;

  private final Host host;
  private final Secrets secrets;
  private final Allowance hostAllowance = new Allowance(HOST_MEGABYTES);
  private final Allowance fileAllowance = new Allowance(FILE_MEGABYTES);
  private @Nullable File file;
  private @Nullable Writer writer;
  private long dumpedRows;

  private RunLog(Host host, Secrets secrets) {
    this.host = host;
    this.secrets = secrets;
  }

  /** A log file that cannot be written costs a warning, not the run. */
  public static RunLog open(Host host, @Nullable Request request) {
    RunLog log = new RunLog(host, request == null ? Secrets.of(List.of()) : request.secrets());
    try {
      File file = fileFor(host, request);
      log.writer =
          new BufferedWriter(new OutputStreamWriter(new FileOutputStream(file, true), UTF_8));
      log.file = file;
    } catch (IOException | Failure e) {
      log.say(Level.WARNING, MESSAGES.get("file.failed", e, StateFolder.VARIABLE));
    }
    return log;
  }

  private static File fileFor(Host host, @Nullable Request request) throws IOException {
    if (request == null || request.settings().get(Setting.LOG_FILE).isEmpty()) {
      return LogFiles.create(host.name()).toFile();
    }
    File directory = new File(request.settings().get(Setting.WORKING_DIRECTORY));
    File file = Locations.localFile(request.settings().get(Setting.LOG_FILE), directory, host);
    Files.createDirectories(file.toPath().resolve("..").normalize());
    return file;
  }

  public @Nullable URI file() {
    return file == null ? null : file.toURI();
  }

  /** Our own words, which always arrive. */
  public void say(Level level, String text) {
    secrets
        .mask(text)
        .lines()
        .forEach(
            line -> {
              write(level.name(), line);
              if (host.logLevel().shows(level)) {
                host.log(level, line);
              }
            });
  }

  /** A message from Pig, Hadoop or a UDF, of which there may be any amount. */
  void relay(Level level, String text) {
    secrets
        .mask(text)
        .lines()
        .forEach(
            line -> {
              writeLimited(level.name(), line);
              if (host.logLevel().shows(level) && fitsHost(line)) {
                host.log(level, line);
              }
            });
  }

  /** A line that the script printed. */
  void print(String text, boolean dumped) {
    if (host.printsWholeDumps()) {
      // This is the script's data, not a log: masking would change it.
      host.print(text);
    }
    String line = secrets.mask(text);
    writeLimited("OUTPUT", line);
    dumpedRows += dumped ? 1 : 0;
    if (!host.printsWholeDumps() && (!dumped || dumpedRows <= HOST_DUMP_ROWS) && fitsHost(line)) {
      host.print(line);
    }
  }

  /** Marks the end of any DUMP that was being printed. */
  void endDump() {
    if (dumpedRows > HOST_DUMP_ROWS && !host.printsWholeDumps()) {
      host.log(Level.BASIC, MESSAGES.get("dump.shortened", HOST_DUMP_ROWS, dumpedRows));
    }
    dumpedRows = 0;
  }

  @Override
  public void close() {
    try {
      if (writer != null) {
        writer.close();
      }
    } catch (IOException e) {
      host.log(Level.WARNING, MESSAGES.get("file.failed", e, StateFolder.VARIABLE));
    }
  }

  private boolean fitsHost(String line) {
    return hostAllowance.take(
        line, () -> host.log(Level.WARNING, MESSAGES.get("host.full", HOST_MEGABYTES)));
  }

  private void writeLimited(String label, String line) {
    if (fileAllowance.take(
        line, () -> say(Level.WARNING, MESSAGES.get("file.full", FILE_MEGABYTES)))) {
      write(label, line);
    }
  }

  private void write(String label, String line) {
    if (writer == null) {
      return;
    }
    try {
      String time = TIME.format(LocalDateTime.now(ZoneId.systemDefault()));
      writer.write(time + " " + label + " " + line + System.lineSeparator());
      if (dumpedRows == 0) {
        writer.flush();
      }
    } catch (IOException e) {
      close();
      writer = null;
    }
  }

  /** A number of characters that may be spent on lines. */
  private static final class Allowance {
    /** What a line costs beyond its text, so that empty lines count too. */
    private static final int OVERHEAD = 40;

    private long left;

    Allowance(int megabytes) {
      left = (long) megabytes << 20;
    }

    boolean take(String line, Runnable whenSpent) {
      if (left < 0) {
        return false;
      }
      left -= line.length() + OVERHEAD;
      if (left < 0) {
        whenSpent.run();
      }
      return left >= 0;
    }
  }
}
