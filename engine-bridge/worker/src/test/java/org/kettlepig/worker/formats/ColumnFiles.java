package org.kettlepig.worker.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;

/**
 * Random ORC and Parquet files with types that Pig does not write. Each column has stretches of
 * nulls, of one value, of few values and of many, so that it changes its encoding.
 */
final class ColumnFiles {
  private static final int ROWS = 6_000;
  private static final int STRETCH = 1_200;

  private final Random random;

  ColumnFiles(long seed) {
    random = new Random(seed);
  }

  private static int stretchOf(int row, int column) {
    return (row / STRETCH + column) % 5;
  }

  private boolean isNull(int row, int column) {
    int stretch = stretchOf(row, column);
    return stretch == 0 || (stretch % 2 == 0 && random.nextInt(4) == 0);
  }

  private long number(int row, int column) {
    int stretch = stretchOf(row, column);
    return stretch == 1 ? 7 : stretch == 4 ? random.nextLong() : random.nextInt(300) - 20;
  }

  /** Some are empty, and some are not UTF-8. */
  private static byte[] text(long number) {
    byte[] bytes = ("ü😀" + number).repeat(Math.floorMod(number, 3)).getBytes(UTF_8);
    if (number % 11 == 0 && bytes.length > 0) {
      bytes[Math.floorMod(number, 6)] = (byte) 0xED;
    }
    return bytes;
  }

  /** The columns follow {@code id}, which counts the rows. */
  void writeOrc(Path file, String columns) throws IOException {
    TypeDescription schema = TypeDescription.fromString("struct<id:int," + columns + ">");
    Configuration conf = new Configuration();
    conf.setInt("orc.stripe.row.count", 2_500);
    VectorizedRowBatch batch = schema.createRowBatch(STRETCH / 2);
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.writerOptions(conf).setSchema(schema).rowIndexStride(1_000))) {
      for (int row = 0; row < ROWS; row++) {
        ((LongColumnVector) batch.cols[0]).vector[batch.size] = row;
        for (int column = 1; column < batch.cols.length; column++) {
          ColumnVector vector = batch.cols[column];
          set(vector, batch.size, schema.getChildren().get(column), number(row, column));
          vector.isNull[batch.size] = isNull(row, column);
          vector.noNulls = false;
        }
        if (++batch.size == batch.getMaxSize()) {
          writer.addRowBatch(batch);
          batch.reset();
        }
      }
    }
  }

  private static void set(ColumnVector vector, int row, TypeDescription type, long number) {
    if (vector instanceof LongColumnVector) {
      List<String> byWidth = List.of("boolean", "tinyint", "smallint", "int", "bigint");
      long[] values = {number & 1, (byte) number, (short) number, (int) number, number};
      int kind = byWidth.indexOf(type.toString());
      ((LongColumnVector) vector).vector[row] = kind < 0 ? (short) number : values[kind];
    } else if (vector instanceof DoubleColumnVector) {
      ((DoubleColumnVector) vector).vector[row] = number / 7.0;
    } else if (vector instanceof DecimalColumnVector) {
      ((DecimalColumnVector) vector).set(row, HiveDecimal.create((short) number, 2));
    } else if (vector instanceof TimestampColumnVector) {
      ((TimestampColumnVector) vector).set(row, new Timestamp(number >> 23));
    } else {
      byte[] bytes = text(number);
      ((BytesColumnVector) vector).setRef(row, bytes, 0, bytes.length);
    }
  }

  /** The columns follow {@code id}, which counts the rows. */
  void writeParquet(Path file, WriterVersion version, String columns) throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType("message m { required int32 id; " + columns + " }");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
            .withType(schema)
            .withWriterVersion(version)
            .withRowGroupRowCountLimit(2_500)
            .withPageSize(1_000)
            .withDictionaryPageSize(4_000)
            .withByteStreamSplitEncoding(version == WriterVersion.PARQUET_2_0)
            .build()) {
      for (int row = 0; row < ROWS; row++) {
        Group values = new SimpleGroup(schema).append("id", row);
        for (int column = 1; column < schema.getFieldCount(); column++) {
          if (schema.getType(column).isRepetition(Type.Repetition.REQUIRED)
              || !isNull(row, column)) {
            add(values, column, number(row, column));
          }
        }
        writer.write(values);
      }
    }
  }

  private static void add(Group row, int column, long number) {
    switch (row.getType().getType(column).asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN:
        row.add(column, number % 2 == 0);
        break;
      case INT32:
        row.add(column, (int) (number >> (number % 2 == 0 ? 0 : 45)) % 100_000);
        break;
      case INT64:
        row.add(column, number);
        break;
      case FLOAT:
        row.add(column, number / 7f);
        break;
      case DOUBLE:
        row.add(column, number / 7.0);
        break;
      default:
        row.add(column, Binary.fromConstantByteArray(text(number)));
    }
  }
}
