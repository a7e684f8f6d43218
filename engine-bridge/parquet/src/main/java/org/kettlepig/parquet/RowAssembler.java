package org.kettlepig.parquet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.NonSpillableDataBag;
import org.apache.pig.data.Tuple;
import org.apache.pig.data.TupleFactory;
import org.jspecify.annotations.Nullable;
import org.kettlepig.parquet.FileField.Kind;

/** Builds tuples from the columns of one file, by their definition and repetition levels. */
final class RowAssembler {
  private static final TupleFactory TUPLES = TupleFactory.getInstance();

  static final FieldReader NULLS = () -> null;

  interface FieldReader {
    @Nullable Object next();
  }

  /** The columns to read. Those below one field are adjacent. */
  final List<ColumnValues> columns = new ArrayList<>();

  private final List<ValueDecoder> decoders = new ArrayList<>();
  final FieldReader[] fields;

  /** Fails if a column cannot have the type that the projection gives it. */
  static RowAssembler of(FileField row, Projection projection) throws ParquetProblem {
    return new RowAssembler(row, projection, field -> true);
  }

  /** A field of the projection that is not {@code used} may be left null. */
  RowAssembler(FileField row, Projection projection, IntPredicate used) throws ParquetProblem {
    fields = new FieldReader[projection.positions.length];
    for (int i = 0; i < fields.length; i++) {
      FieldType wanted = projection.row.fields.get(projection.positions[i]);
      FileField field = projection.fieldIn(row, i);
      fields[i] = reader(used.test(i) || mayFailOrWarn(field, wanted) ? field : null, wanted);
    }
  }

  private static boolean mayFailOrWarn(@Nullable FileField field, FieldType wanted)
      throws ParquetProblem {
    return field == null
        || field.kind != Kind.VALUE
        || field.pigTypeCode() != wanted.type
        || wanted.type == DataType.DATETIME;
  }

  Tuple next() {
    return tuple(fields);
  }

  long shortenedTimestamps() {
    return decoders.stream().mapToLong(decoder -> decoder.shortened).sum();
  }

  private static Tuple tuple(FieldReader[] fields) {
    List<Object> values = new ArrayList<>(fields.length);
    for (FieldReader field : fields) {
      values.add(field.next());
    }
    return TUPLES.newTupleNoCopy(values);
  }

  private FieldReader reader(@Nullable FileField field, FieldType declared) throws ParquetProblem {
    if (field == null || field.pigTypeCode() == DataType.NULL) {
      return NULLS;
    }
    if (field.kind == Kind.VALUE) {
      return value(field, declared.type)::next;
    }
    if (field.pigTypeCode() != declared.type) {
      throw new ParquetProblem(
          "mismatch", field, DataType.findTypeName(field.pigTypeCode()), declared.typeName());
    }
    FieldType wanted = declared.fields.isEmpty() ? field.pigType() : declared;
    int first = columns.size();
    FieldReader content =
        field.kind == Kind.STRUCT
            ? struct(field, wanted)
            : field.kind == Kind.LIST ? bag(field, wanted) : map(field, wanted);
    List<ColumnValues> below = columnsFrom(first);
    ColumnValues levels = below.get(0);
    return () -> {
      if (levels.definition() >= field.definition) {
        return content.next();
      }
      below.forEach(ColumnValues::next);
      return null;
    };
  }

  private ColumnValues value(FileField field, byte wanted) throws ParquetProblem {
    ValueDecoder decoder = ValueDecoder.of(field);
    decoders.add(decoder);
    ColumnValues values =
        new ColumnValues(
            field, ValueCasts.of(field, decoder, wanted), wanted == DataType.CHARARRAY);
    columns.add(values);
    return values;
  }

  private List<ColumnValues> columnsFrom(int first) {
    return new ArrayList<>(columns.subList(first, columns.size()));
  }

  /** Gives a tuple of nulls where the struct is null, since a bag cannot hold a null. */
  private FieldReader struct(FileField struct, FieldType wanted) throws ParquetProblem {
    int first = columns.size();
    FieldReader[] readers = new FieldReader[wanted.fields.size()];
    for (int i = 0; i < readers.length; i++) {
      FieldType field = wanted.fields.get(i);
      readers[i] = reader(struct.named(field.name), field);
    }
    return withLevels(first, struct, () -> tuple(readers));
  }

  /** If the file has none of the wanted columns, another is read for its levels alone. */
  private FieldReader withLevels(int first, FileField field, FieldReader reader)
      throws ParquetProblem {
    if (columns.size() > first) {
      return reader;
    }
    ColumnValues levels = new ColumnValues(field.firstValue(), stored -> stored, false);
    columns.add(levels);
    return () -> {
      do {
        levels.next();
      } while (levels.repetition() > field.repetition);
      return reader.next();
    };
  }

  private FieldReader bag(FileField list, FieldType wanted) throws ParquetProblem {
    int first = columns.size();
    FileField element = list.children.get(0);
    FieldReader tuples;
    if (element.kind == Kind.STRUCT) {
      tuples = struct(element, wanted);
    } else if (wanted.fields.size() == 1) {
      FieldReader[] only = {reader(element, wanted.fields.get(0))};
      tuples = withLevels(first, element, () -> tuple(only));
    } else {
      throw new ParquetProblem(
          "mismatch", element, DataType.findTypeName(element.pigTypeCode()), "tuple");
    }
    List<ColumnValues> below = columnsFrom(first);
    return () -> {
      DataBag bag = new NonSpillableDataBag();
      forEachEntry(list, below, () -> bag.add((Tuple) tuples.next()));
      return bag;
    };
  }

  private FieldReader map(FileField map, FieldType wanted) throws ParquetProblem {
    int first = columns.size();
    ColumnValues keys = value(map.children.get(0), DataType.CHARARRAY);
    FieldReader values = reader(map.children.get(1), wanted.fields.get(0));
    List<ColumnValues> below = columnsFrom(first);
    return () -> {
      Map<Object, Object> entries = new HashMap<>();
      forEachEntry(map, below, () -> entries.put(keys.next(), values.next()));
      return entries;
    };
  }

  private static void forEachEntry(FileField field, List<ColumnValues> below, Runnable readEntry) {
    ColumnValues levels = below.get(0);
    if (levels.definition() == field.definition) {
      below.forEach(ColumnValues::next);
      return;
    }
    do {
      readEntry.run();
    } while (levels.repetition() > field.repetition);
  }
}
