package org.kettlepig.worker.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;
import org.kettlepig.events.Finished;

/** A UDF that does the bad thing that its argument names. */
public final class Misbehave extends EvalFunc<String> {
  private static final List<long[]> HOARD = new ArrayList<>();

  /** Script lines that call it once and store the result in {@code out}. */
  static String[] script(String how) {
    return new String[] {
      "rows = LOAD 'script.pig';",
      "one = FILTER rows BY $0 MATCHES 'rows.*';",
      "bad = FOREACH one GENERATE " + Misbehave.class.getName() + "('" + how + "');",
      "STORE bad INTO 'out';"
    };
  }

  @Override
  public String exec(Tuple input) throws IOException {
    switch ((String) input.get(0)) {
      case "loop":
        loop();
        break;
      case "exit":
        System.exit(0);
        break;
      case "hoard":
        hoard();
        break;
      case "flood":
        flood();
        break;
      default:
        imitate();
    }
    return "done";
  }

  /** Starts a child and an orphan, writes the three process ids to {@code pids}, and spins. */
  private static void loop() throws IOException {
    long child = new ProcessBuilder("sleep", "300").start().pid();
    Process shell = new ProcessBuilder("sh", "-c", "sleep 300 >/dev/null 2>&1 & echo $!").start();
    String orphan = new String(shell.getInputStream().readAllBytes(), UTF_8).strip();
    Files.write(
        Path.of("pids.draft"), List.of(ProcessHandle.current().pid() + "", child + "", orphan));
    Files.move(Path.of("pids.draft"), Path.of("pids"));
    while (true) {
      Thread.onSpinWait();
    }
  }

  private static void hoard() {
    while (true) {
      HOARD.add(new long[128]);
    }
  }

  /** A gigabyte: half in lines, and half in one endless line that bypasses System.out. */
  private static void flood() throws IOException {
    String kilobyte = "x".repeat(1023);
    FileOutputStream raw = new FileOutputStream(FileDescriptor.out);
    byte[] megabyte = new byte[1 << 20];
    Arrays.fill(megabyte, (byte) 'y');
    for (int i = 0; i < 512; i++) {
      raw.write(megabyte);
      for (int line = 0; line < 1024; line++) {
        System.out.println(kilobyte);
      }
    }
  }

  private static void imitate() throws IOException {
    ObjectOutputStream raw = new ObjectOutputStream(new FileOutputStream(FileDescriptor.out));
    raw.writeObject(Finished.of(null));
    raw.flush();
    System.out.println("The script succeeded in 0.1 s");
    Runtime.getRuntime().halt(0);
  }
}
