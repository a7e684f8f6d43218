package org.kettlepig.benchmarks.local;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.kettlepig.benchmarks.Workbench;

/** Writes the tables and their chart anew with each result, so that a stopped run loses none. */
final class Report {
  private final List<Table> tables = new ArrayList<>();
  private final Path text;
  private final Path chart;

  Report(String name) {
    text = Workbench.FOLDER.resolve(name + ".md");
    chart = Workbench.FOLDER.resolve(name + ".svg");
  }

  Table table(String title, List<Contender> contenders) {
    tables.add(new Table(title, contenders));
    return tables.get(tables.size() - 1);
  }

  void save() throws IOException {
    StringBuilder markdown = new StringBuilder("Measured on " + Workbench.machine() + ".\n");
    tables.forEach(table -> markdown.append('\n').append(table.markdown()));
    Files.writeString(text, markdown);
    Files.writeString(chart, Chart.svg(tables));
  }

  void print() throws IOException {
    save();
    System.out.write(Files.readAllBytes(text));
    System.out.println("\nThe tables are in " + text + ", the chart in " + chart);
  }
}
