package org.kettlepig.worker.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.events.DataRead;
import org.kettlepig.events.DataStored;
import org.kettlepig.events.Discarded;
import org.kettlepig.events.Warning;
import org.kettlepig.settings.Setting;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.Slow;

/**
 * The formats that the local engine reads or writes by itself, or in parts, give the files, counts
 * and warnings of Pig's own engine. The property {@code seed} chooses other data.
 */
@Category(Slow.class)
public class SameFormatsTest {
  private static final String BANK = "org.apache.pig.piggybank.storage.";
  private static final String CSV = BANK + "CSVExcelStorage";
  private static final String CSV_FIELDS = " AS (k:chararray, n:int, s:chararray, t)";

  /** Several splits to a file and files to a split, and a subtask for every 16 KB. */
  private static final String SMALL_PARTS =
      "SET mapreduce.input.fileinputformat.split.maxsize 100000; SET pig.maxCombinedSplitSize 120000;"
          + " SET pig.fast.memory 16384; SET pig.fast.threads 4; SET mapreduce.task.io.sort.mb 1;";

  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  private final DirtyText text = new DirtyText(Long.getLong("seed", 1));
  private final ColumnFiles columnFiles = new ColumnFiles(Long.getLong("seed", 1));
  private final List<String> script = new ArrayList<>();

  /** Writes a large, a small, an empty and a compressed file. */
  private void writeFolder(String first, int lines, Supplier<String> line) throws IOException {
    Files.createDirectories(pig.path("in"));
    for (String name : List.of("large", "small", "packed.gz")) {
      try (OutputStream file = Files.newOutputStream(pig.path("in/" + name));
          OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
        out.write(first.getBytes(UTF_8));
        out.write(text.lines(name.equals("large") ? lines : lines / 10, line));
      }
    }
    Files.createFile(pig.path("in/empty"));
  }

  /** Adds statements that make z, and a STORE of it. */
  private void store(String statements, String storer) {
    String place = "OUT/" + script.size();
    script.add(
        statements
            + "; STORE z INTO '"
            + place
            + "' USING "
            + storer.replace("PLACE", place)
            + ";");
  }

  private void store(String statements) {
    store(statements, "PigStorage()");
  }

  /** Stores all of a load, some of its columns, and aggregates of some. */
  private void storeUsesOf(String load, String key, String number) {
    String a = "a = LOAD " + load + "; ";
    store("z = LOAD " + load);
    store(a + "z = FOREACH a GENERATE " + number + ", " + key);
    store(
        (a + "b = FILTER a BY " + number + " > 200; z = FOREACH (GROUP b BY " + key + ")")
            + (" GENERATE group, COUNT(b), COUNT_STAR(b), MAX(b." + number + ")"));
  }

  private PigFolder.Run run(String engine) throws IOException {
    // Pig loses warnings if it runs two jobs at once.
    String all = SMALL_PARTS + String.join("\nexec;\n", script).replace("OUT/", engine + "/");
    return pig.run(pig.script(all).with(Setting.STOCK_ENGINE, engine.equals("stock")));
  }

  private List<String> factsOf(String engine) throws IOException {
    PigFolder.Run run = run(engine);
    assertThat(run.outcome().diagnosis()).as(engine).isNull();
    assertThat(run.log()).doesNotContain("runs on Pig's own local engine");
    return Stream.of(
            run.outcome().all(DataRead.class).stream().map(DataRead::toString),
            run.outcome().all(DataStored.class).stream().map(stored -> "" + stored.records()),
            run.outcome().all(Discarded.class).stream().map(Discarded::toString),
            run.outcome().all(Warning.class).stream().map(Warning::text))
        .flatMap(facts -> facts)
        .sorted()
        .collect(toList());
  }

  private Map<String, String> filesOf(String engine) throws IOException {
    Map<String, String> files = new TreeMap<>();
    try (Stream<Path> all = Files.walk(pig.path(engine))) {
      for (Path file : all.filter(Files::isRegularFile).collect(toList())) {
        try (InputStream raw = Files.newInputStream(file);
            InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw) {
          files.put(
              pig.path(engine).relativize(file) + "", new String(in.readAllBytes(), ISO_8859_1));
        }
      }
    }
    return files;
  }

  /** Returns the warnings and counts. */
  private String assertSameAsPig() throws IOException {
    List<String> facts = factsOf("stock");
    List<String> ours = factsOf("fast");
    Map<String, String> expected = filesOf("stock");
    Map<String, String> actual = filesOf("fast");

    assertThat(actual.keySet()).hasSizeGreaterThan(script.size()).isEqualTo(expected.keySet());
    expected.forEach(
        (name, content) -> {
          String[] lines = content.split("\n", -1);
          String[] found = actual.get(name).split("\n", -1);
          for (int i = 0; i < Math.min(lines.length, found.length); i++) {
            assertThat(found[i]).as("Line %d of %s", i + 1, name).isEqualTo(lines[i]);
          }
          assertThat(found.length).as("The lines of " + name).isEqualTo(lines.length);
        });
    assertThat(ours).containsExactlyElementsOf(facts);
    return facts.toString();
  }

  @Test
  public void csvIsReadAsItsLoaderDoes() throws IOException {
    writeFolder("\uFEFF" + DirtyText.CSV_HEADER + "\n", 7_000, text::csv);
    storeUsesOf("'in' USING " + CSV + "()" + CSV_FIELDS, "k", "n");
    store("z = LOAD 'in' USING " + CSV + "(';')", "PigStorage('|')");
    for (String lines : List.of("YES_MULTILINE", "NO_MULTILINE")) {
      String loader = CSV + "(',', '" + lines + "', 'UNIX', 'SKIP_INPUT_HEADER')";
      store("z = LOAD 'in' USING " + loader);
      store("a = LOAD 'in/s*,in/e*,in/p*' USING " + loader + "; z = FOREACH a GENERATE $2, $0");
    }
    store("z = LOAD 'in' USING " + BANK + "MyRegExLoader('(.),(.*)')");
    store("z = LOAD 'in' USING PigStorage(',', '-tagFile')");

    assertThat(assertSameAsPig()).contains("were discarded", "is not UTF-8", "lacked a field");
  }

  @Test
  public void csvAndFoldersOfKeysAreWrittenAsTheirStorersDo() throws IOException {
    writeFolder("", 3_000, text::csv);
    script.add(
        ("a = LOAD 'in' USING " + CSV + "(',', 'YES_MULTILINE')" + CSV_FIELDS + ";")
            + "b = FOREACH a GENERATE (k MATCHES '[a-d/e]+' ? k : null) AS k, n / 7.0 AS d, s,"
            + " (k, n) AS pair, {(s)} AS items, t, n % 2 AS odd;");
    String some = "z = FILTER b BY k == 'a' AND d > 141";
    store("z = FILTER b BY true", CSV + "()");
    store("z = FILTER b BY true", CSV + "(';', 'YES_MULTILINE', 'WINDOWS')");
    store("z = FOREACH b GENERATE d, s", CSV + "('\\t', 'NO_MULTILINE', 'UNIX')");
    store(some, CSV + "(',', 'YES_MULTILINE', 'WINDOWS', 'WRITE_OUTPUT_HEADER')");
    store("z = FILTER b BY false", CSV + "(',', 'NO_MULTILINE', 'UNIX', 'WRITE_OUTPUT_HEADER')");
    store("z = FILTER b BY true", BANK + "MultiStorage('PLACE', '0')");
    store("z = FILTER b BY true", BANK + "MultiStorage('PLACE', '6,0', 'gz', ',', 'true')");
    store("z = FOREACH b GENERATE k", BANK + "MultiStorage('PLACE', '0', 'none', ',', 'true')");
    store(
        "z = FOREACH (GROUP b BY (k, d) PARALLEL 2) GENERATE FLATTEN(group), COUNT_STAR(b)",
        BANK + "MultiStorage('PLACE', '0')");

    assertSameAsPig();
  }

  @Test
  public void aKeyBeyondTheRowFailsAsInPig() throws IOException {
    pig.write("in", "a\tb");
    store("z = LOAD 'in'", BANK + "MultiStorage('PLACE', '2')");

    assertThat(run("fast").failed().toString()).contains("split field index:2 >= tuple size:2");
  }

  @Test
  public void aDamagedGzipOrAvroFileFailsAsInPig() throws IOException {
    pig.write("in", new Random(1).longs(40_000).mapToObj(Long::toString).toArray(String[]::new));
    pig.run(
            pig.script(
                "a = LOAD 'in' AS (n:long); STORE a INTO 'packed.gz';",
                "STORE a INTO 'avro' USING AvroStorage();"))
        .succeeded();
    byte[] packed = Files.readAllBytes(pig.path("packed.gz/part-m-00000.gz"));
    Files.write(pig.path("cut.gz"), Arrays.copyOf(packed, packed.length - 1_000));
    // The file ends with the marker that follows each block.
    String avro = Files.readString(pig.path("avro/part-m-00000.avro"), ISO_8859_1);
    int marker = avro.indexOf(avro.substring(avro.length() - 16), avro.length() / 2);
    Files.writeString(
        pig.path("bad.avro"),
        new StringBuilder(avro).replace(marker, marker + 4, "none"),
        ISO_8859_1);

    Map<String, String> causes =
        Map.of(
            "'cut.gz'",
            "Unexpected end of input",
            "'bad.avro' USING AvroStorage()",
            "Invalid sync");
    for (Map.Entry<String, String> cause : causes.entrySet()) {
      script.clear();
      store("z = LOAD " + cause.getKey());
      for (String engine : List.of("stock", "fast")) {
        assertThat(run(engine).failed().cause()).as(engine).contains(cause.getValue());
      }
    }
  }

  @Test
  public void datesThatRecurAreConvertedAsInPig() throws IOException {
    pig.write(
        "in",
        IntStream.range(0, 3_000)
            .mapToObj(
                i -> i % 50 == 0 ? "" : "2024-03-" + (10 + i % 21) + "T01:30+0" + i % 4 + ":00")
            .toArray(String[]::new));
    store(
        "a = LOAD 'in' AS (s:chararray); b = FOREACH a GENERATE ToDate(s) AS d, SUBSTRING(s, 0, 10) AS day;"
            + "z = FOREACH b GENERATE ToString(d), ToString(d, 'dd HH Z'), ToDate(day, 'yyyy-MM-dd'),"
            + " ToDate(day, 'yyyy-MM-dd', 'Europe/Berlin'),"
            + " ToString(d, (GetDay(d) > 20 ? 'MM' : 'yy')),"
            + " (day MATCHES '.*1.' ? 1 : 0), (day MATCHES '^.*[25]' ? 1 : 0),"
            + " ('2024-03-12' MATCHES day ? 1 : 0)");

    assertSameAsPig();
  }

  @Test
  public void jsonIsReadAsItsLoaderDoes() throws IOException {
    writeFolder("", 1_000, text::json);
    String load = "'in' USING JsonLoader('" + DirtyText.JSON_SCHEMA + "')";
    // Pig does not count a loader's warnings until a first row has been through a map.
    store("z = LOAD 'in/small'");
    storeUsesOf(load, "s", "l");
    store("a = LOAD " + load + "; z = FOREACH a GENERATE UPPER((chararray) m#'k')");
    store("z = LOAD 'in/small' USING JsonLoader('i:int, l:long')");

    assertThat(assertSameAsPig()).contains("JSON records were discarded", "is not UTF-8");
  }

  @Test
  public void avroOrcAndParquetAreReadAsTheirLoadersDo() throws IOException {
    pig.write(
        "in",
        IntStream.range(0, 2_500)
            .mapToObj(
                i ->
                    String.join(
                        "\t",
                        i % 7 == 0 ? "" : "" + i * 1_000_003L,
                        i % 11 == 0 ? "" : "kü".repeat(i % 50) + i % 3,
                        i % 13 == 0 ? "" : "" + i % 400,
                        i + ".5\t" + i + ".25\t" + (i % 2 == 0) + "\tbytes" + i,
                        "(" + i + ",x)\t{(1),(" + i + ")}\t[k#" + i + "]"))
            .toArray(String[]::new));
    String rows =
        "a = LOAD 'in' AS (id:long, k:chararray, n:int, d:double, f:float, b:boolean, y:bytearray,"
            + " t:(p:int, q:chararray), g:{(x:int)}, m:[int]);";
    pig.run(
            pig.script(
                rows + "SET avro.sync.interval 3000; SET parquet.block.size 20000;",
                "STORE a INTO 'avro/new' USING AvroStorage();",
                "b = FOREACH a GENERATE id, k, n, (float) d AS d, f .. m;",
                "STORE b INTO 'avro/old' USING AvroStorage();",
                "STORE a INTO 'orc' USING OrcStorage('-s 20000 -r 1000');",
                "STORE a INTO 'parquet' USING ParquetStorer();"))
        .succeeded();
    for (String load :
        List.of(
            "'avro/new,avro/old' USING AvroStorage()",
            "'orc' USING OrcStorage()",
            "'parquet' USING ParquetLoader()")) {
      String a = "a = LOAD " + load + "; ";
      storeUsesOf(load, "k", "n");
      store(a + "z = FOREACH (GROUP a BY b) GENERATE group, COUNT_STAR(a), MAX(a.f)");
      store(a + "z = FOREACH (GROUP a ALL) GENERATE COUNT_STAR(a)");
      store(
          a
              + "b = FOREACH a GENERATE k, n, b, id, t;"
              + "c = FILTER b BY id > 2200000000L; z = FOREACH (GROUP c BY b) GENERATE MIN(c.id)");
    }

    assertSameAsPig();
  }

  /** Reads in batches of a few rows and of many, and with a filter that ORC applies. */
  private void storeUsesOfColumns(String load) {
    String a = "a = LOAD " + load + "; ";
    storeUsesOf(load, "s", "i");
    store("SET pig.fast.memory 50000000; z = LOAD " + load);
    store(a + "z = FILTER a BY id >= 2100 AND id < 4000 AND s != ''");
  }

  @Test
  public void orcColumnsOfEveryFlatTypeAreReadAsTheLoaderDoes() throws IOException {
    String columns = "s:string,i:int,l:bigint,f:float,d:double,b:boolean,y:binary,t:tinyint";
    String more = ",h:smallint,v:varchar(5),c:char(4),day:date,at:timestamp";
    columnFiles.writeOrc(pig.path("in/a"), columns + more + ",m:decimal(9,3),big:decimal(30,2)");
    columnFiles.writeOrc(pig.path("in/b"), columns + more + ",m:decimal(9,2),big:decimal(9,2)");
    // Pig takes its schema from the newest file.
    columnFiles.writeOrc(pig.path("in/fewer"), columns);
    Files.setLastModifiedTime(pig.path("in/fewer"), FileTime.fromMillis(0));
    storeUsesOfColumns("'in' USING OrcStorage()");

    assertSameAsPig();
  }

  @Test
  public void orcFilesWhoseTypesDifferFailAsInPig() throws IOException {
    columnFiles.writeOrc(pig.path("a"), "n:bigint");
    columnFiles.writeOrc(pig.path("b"), "n:int");
    store("z = LOAD 'a,b' USING OrcStorage()");

    for (String engine : List.of("stock", "fast")) {
      assertThat(run(engine).failed().cause()).as(engine).contains("IntWritable");
    }
  }

  @Test
  public void parquetColumnsInEveryEncodingAreReadAsTheLoaderDoes()
      throws IOException, SQLException {
    String columns =
        "optional binary s (STRING); optional int32 i; optional float f; optional double d;"
            + " optional boolean b; optional binary y; required binary r (STRING);"
            + " optional int32 day (DATE); optional int32 m (DECIMAL(9,2));";
    columnFiles.writeParquet(
        pig.path("in/1"), WriterVersion.PARQUET_1_0, columns + "optional int64 l;");
    columnFiles.writeParquet(
        pig.path("in/2"), WriterVersion.PARQUET_2_0, "required int64 l;" + columns);
    DuckDb.run(
        pig,
        DuckDb.copy(
            "nullif(n % 500, 3)::INT AS i, nullif('k' || n % 9, 'k1') AS s, n::INT AS l,"
                + " n::INT AS id, NULL::DOUBLE AS d FROM range(5000) AS r(n)",
            "in/3"));
    storeUsesOfColumns("'in' USING ParquetLoader()");
    store("z = LOAD 'in/1' USING ParquetLoader('n:long, text:chararray, i:int', 'true')");

    assertSameAsPig();
  }

  @Test
  public void csvRowsOfAnyWidthAndLengthAreReadAsTheirLoaderDoes() throws IOException {
    pig.write(
        "in",
        IntStream.range(0, 4_000)
            .mapToObj(i -> i + (i % 700 == 699 ? ",w".repeat(2 * i) : ",\"a\n\n" + i + "\",b"))
            .flatMap(row -> Stream.of(row, "plain,\"line\""))
            .toArray(String[]::new));
    String load = "z = LOAD 'in' USING " + CSV + "(',', 'YES_MULTILINE')";
    store("SET mapreduce.input.fileinputformat.split.maxsize 9000000;" + load);
    store("SET pig.fast.memory 50000000;" + load);

    assertSameAsPig();
  }
}
