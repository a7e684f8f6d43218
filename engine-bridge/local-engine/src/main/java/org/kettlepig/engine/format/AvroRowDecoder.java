package org.kettlepig.engine.format;

import static org.kettlepig.engine.text.Utf8.decodeIfInvalid;

import java.io.IOException;
import java.util.List;
import java.util.function.IntPredicate;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.avro.util.Utf8;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.util.avro.AvroTupleWrapper;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.row.RowArrays;

/**
 * Decodes Avro records straight into rows, and skips the fields that are not used. If a file's
 * schema needs Avro's rules of resolution, Avro's own reader decodes the file.
 */
final class AvroRowDecoder implements DatumReader<ParsedRows> {
  private final Schema wanted;
  private final int width;
  private final IntPredicate used;
  private final Utf8 text = new Utf8();
  private @Nullable DatumReader<IndexedRecord> resolving;
  private Value[] fields = {};

  AvroRowDecoder(Schema wanted, IntPredicate used) {
    this.wanted = wanted;
    this.width = wanted.getFields().size();
    this.used = used;
  }

  @Override
  public void setSchema(Schema written) {
    if (!hasWantedFields(written)) {
      resolving = new GenericDatumReader<>(written, wanted);
      return;
    }
    List<Schema.Field> all = written.getFields();
    fields = new Value[all.size()];
    for (Schema.Field field : all) {
      Schema.Field column = wanted.getField(field.name());
      boolean isUsed = column != null && used.test(column.pos());
      fields[field.pos()] = new Value(field.schema(), isUsed ? column.pos() : -1);
    }
  }

  private boolean hasWantedFields(Schema written) {
    if (written.getType() != Schema.Type.RECORD
        || !written.getFullName().equals(wanted.getFullName())) {
      return false;
    }
    for (Schema.Field column : wanted.getFields()) {
      Schema.Field field = written.getField(column.name());
      if (field == null
          || !field.schema().toString().equals(column.schema().toString())
          || column.aliases().stream().anyMatch(alias -> written.getField(alias) != null)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public ParsedRows read(ParsedRows rows, Decoder in) throws IOException {
    if (resolving != null) {
      rows.add(RowArrays.fields(new AvroTupleWrapper<>(resolving.read(null, in))));
    } else {
      row(rows, in);
    }
    return rows;
  }

  private void row(ParsedRows rows, Decoder in) throws IOException {
    // All rows have this width, so the first of a batch has made room.
    rows.fits(width);
    for (int i = 0; i < width; i++) {
      rows.columns[i].setNull(rows.row);
    }
    for (Value field : fields) {
      Value value = field.branches.length == 0 ? field : field.branches[in.readIndex()];
      if (field.column >= 0) {
        value.value(in, rows);
      } else {
        GenericDatumReader.skip(value.schema, in);
      }
    }
    rows.endRow(width);
  }

  /** A field, or a branch of a field's union. */
  private final class Value {
    final Schema schema;
    final Value[] branches;

    /** Negative if the field is not used. */
    final int column;

    private @Nullable DatumReader<Object> complex;

    Value(Schema schema, int column) {
      this.schema = schema;
      this.column = column;
      List<Schema> types = schema.getType() == Schema.Type.UNION ? schema.getTypes() : List.of();
      branches = types.stream().map(type -> new Value(type, column)).toArray(Value[]::new);
    }

    void value(Decoder in, ParsedRows rows) throws IOException {
      BatchColumn values = rows.columns[column];
      switch (schema.getType()) {
        case NULL:
          break;
        case BOOLEAN:
          values.setBoolean(rows.row, in.readBoolean());
          break;
        case INT:
          values.set(rows.row, DataType.INTEGER, in.readInt());
          break;
        case LONG:
          values.set(rows.row, DataType.LONG, in.readLong());
          break;
        case FLOAT:
          values.setReal(rows.row, DataType.FLOAT, in.readFloat());
          break;
        case DOUBLE:
          values.setReal(rows.row, DataType.DOUBLE, in.readDouble());
          break;
        case STRING:
          Utf8 read = in.readString(text);
          values.setBytes(rows.row, DataType.CHARARRAY, read.getBytes(), 0, read.getByteLength());
          decodeIfInvalid(values, rows.row);
          rows.bytes += read.getByteLength();
          break;
        default:
          if (complex == null) {
            complex = new GenericDatumReader<>(schema);
          }
          rows.setObject(column, AvroTupleWrapper.getPigObject(complex.read(null, in)));
      }
    }
  }
}
