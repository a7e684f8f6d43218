package org.kettlepig.benchmarks.local;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.kettlepig.benchmarks.Options;

/** Times scripts that shuffle all of an input that is many times the heap. */
final class MemoryBenchmark {
  private MemoryBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Options options =
        new Options(
            arguments,
            "--megabytes=5000",
            "--heap=512m",
            "--scripts=group,join,order,distinct,giant-key",
            "--contenders=ours,stock",
            "--repeats=1",
            "--minutes=60");
    List<Contender> contenders = Contender.named(options.list("contenders"));
    String heap = options.text("heap");
    int megabytes = options.number("megabytes");
    Race race = new Race(options);
    Report report = new Report("memory");
    race.warmUp(SpeedBenchmark.script("aggregate", Data.suite(SpeedBenchmark.SMALL), heap));
    Path data = Data.events(megabytes);
    String title = String.format(Locale.ROOT, "%,d MB of input with -Xmx%s", megabytes, heap);
    Table table = report.table(title, contenders);
    for (String name : options.list("scripts")) {
      String script = "memory-" + name;
      table.rows.put(name, race.run(script, contenders, SpeedBenchmark.script(script, data, heap)));
      report.save();
    }
    report.print();
  }
}
