package org.kettlepig.engine.format;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.pig.ResourceSchema;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLoad;
import org.apache.pig.builtin.JsonLoader;
import org.apache.pig.data.BagFactory;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.util.UDFContext;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.parser.ParserException;
import org.joda.time.format.ISODateTimeFormat;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.format.JsonScanner.MalformedException;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.row.RowArrays;
import org.kettlepig.engine.task.Subtask;
import org.kettlepig.engine.text.NumberParser;

/** Reads JsonLoader's lines if each holds an object whose values fit the schema, in its order. */
public final class JsonFormat implements DirectFormat {
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;

  private final POLoad load;
  private final TextFiles files;
  private final JsonField[] schema;
  private final boolean[] used;

  private JsonFormat(POLoad load, TextFiles files, JsonField[] schema, IntPredicate columns) {
    this.load = load;
    this.files = files;
    this.schema = schema;
    used = new boolean[schema.length];
    IntStream.range(0, used.length).forEach(column -> used[column] = columns.test(column));
  }

  /** Empty if the loader has no schema that it can read, which it then reports. */
  public static Optional<DirectFormat> of(POLoad load, TextFiles files, IntPredicate used) {
    String schema =
        UDFContext.getUDFContext()
            .getUDFProperties(JsonLoader.class, new String[] {load.getSignature()})
            .getProperty("pig.jsonloader.schema", "");
    try {
      JsonField[] fields = JsonField.of(new ResourceSchema(Utils.getSchemaFromString(schema)));
      return Optional.of(new JsonFormat(load, files, fields, used));
    } catch (ParserException | RuntimeException e) {
      return Optional.empty();
    }
  }

  @Override
  public BatchReader newReader(int split, Subtask subtask) {
    return new Reader(subtask);
  }

  private final class Reader extends LineReader {
    private final JsonField[] columns = JsonField.copyOf(schema);
    private final JsonScanner json = new JsonScanner();

    /** The rest of such a line is still scanned, for its keys. */
    private boolean needsLoader;

    Reader(Subtask subtask) {
      super(load, files, subtask);
    }

    @Override
    protected void row() throws IOException {
      json.start(text, lineStart, lineEnd);
      needsLoader = false;
      // The loader gives this width too, so the first row of a batch has made room.
      rows.fits(columns.length);
      try {
        json.expect('{');
        for (int i = 0; hasField(columns, i); i++) {
          column(i);
        }
      } catch (MalformedException e) {
        // The loader keeps the fields before the fault, and warns.
        needsLoader = true;
      }
      if (needsLoader || json.hasBadText) {
        usingLoader();
      } else {
        rows.endRow(columns.length);
      }
    }

    /** Moves to the value of an object's field, or past the object after its last field. */
    private boolean hasField(JsonField[] fields, int index) throws MalformedException {
      for (int i = index; json.hasMember(i, '}'); i++) {
        if (i < fields.length) {
          key(fields[i]);
          return true;
        }
        anyKey();
        leaveToLoader();
      }
      needsLoader |= index < fields.length;
      return false;
    }

    /** Texts and plain numbers need no object. */
    private void column(int index) throws MalformedException {
      byte type = columns[index].type;
      byte first = json.peek();
      if (first == '{' || first == '[') {
        rows.setObject(index, nested(columns[index], first == '['));
        return;
      }
      json.scalar();
      BatchColumn column = rows.columns[index];
      boolean isText = type == DataType.CHARARRAY && first != 'n' && !json.hasEscapes;
      boolean isNumber = first != '"' && first <= '9';
      if (!used[index] && (isText || (isNumber && surelyFits(type)))) {
        column.setNull(rows.row);
      } else if (isText) {
        column.set(rows.row, type, BatchColumn.range(json.tokenStart, json.tokenEnd));
      } else if (isNumber && type == DataType.DOUBLE) {
        column.setReal(rows.row, type, json.decimal());
      } else if (isNumber && surelyFits(type)) {
        column.set(rows.row, type, NumberParser.parseLong(text, json.tokenStart, json.tokenEnd));
      } else {
        rows.setObject(index, scalar(type, first));
      }
    }

    private Object[] members(JsonField[] fields) throws MalformedException {
      json.expect('{');
      Object[] values = new Object[fields.length];
      for (int i = 0; hasField(fields, i); i++) {
        values[i] = value(fields[i]);
      }
      return values;
    }

    private void key(JsonField field) throws MalformedException {
      int start = json.at;
      json.at += field.lengthOfSameKey(json.bytes, start, json.end);
      if (json.at == start) {
        String key = anyKey();
        // A key with bad bytes must be scanned each time, so that each line goes to the loader.
        field.noteKey(key, json.bytes, start, json.hasBadText ? start : json.at, files.findings);
      }
    }

    private String anyKey() throws MalformedException {
      json.string();
      json.expect(':');
      return json.text();
    }

    private @Nullable Object value(JsonField field) throws MalformedException {
      byte first = json.peek();
      if (first == '{' || first == '[') {
        return nested(field, first == '[');
      }
      json.scalar();
      return scalar(field.type, first);
    }

    private boolean surelyFits(byte type) {
      int digits = type == DataType.INTEGER ? INT_DIGITS : type == DataType.LONG ? LONG_DIGITS : 0;
      return type == DataType.DOUBLE
          || (json.isInteger && json.tokenEnd - json.tokenStart <= digits);
    }

    /** The latest token, which began with {@code first}, as a value of that type. */
    private @Nullable Object scalar(byte type, byte first) {
      boolean isNumber = first != '"' && first <= '9';
      try {
        if (first == 'n') {
          needsLoader |= DataType.isComplex(type);
          return null;
        } else if (type == DataType.CHARARRAY) {
          return json.text();
        } else if (type == DataType.BOOLEAN && (first == 't' || first == 'f')) {
          return first == 't';
        } else if (type == DataType.INTEGER && isNumber && json.isInteger) {
          return Integer.valueOf(json.text());
        } else if (type == DataType.LONG && isNumber && json.isInteger) {
          return Long.valueOf(json.text());
        } else if (type == DataType.FLOAT && isNumber) {
          return (float) json.decimal();
        } else if (type == DataType.DOUBLE && isNumber) {
          return json.decimal();
        } else if (type == DataType.BYTEARRAY) {
          return new DataByteArray(json.text().getBytes(Charset.defaultCharset()));
        } else if (type == DataType.BIGDECIMAL) {
          return new BigDecimal(json.text());
        } else if (type == DataType.DATETIME) {
          return ISODateTimeFormat.dateTimeParser().withOffsetParsed().parseDateTime(json.text());
        }
      } catch (RuntimeException e) {
        // The loader warns of it.
      }
      needsLoader = true;
      return null;
    }

    private @Nullable Object nested(JsonField field, boolean isArray) throws MalformedException {
      boolean hasFields = field.fields.length > 0;
      if (field.type == DataType.MAP && !isArray) {
        return map();
      } else if (field.type == DataType.TUPLE && !isArray && hasFields) {
        return RowArrays.tuple(members(field.fields));
      } else if (field.type == DataType.BAG
          && isArray
          && hasFields
          && field.fields[0].fields.length > 0) {
        return bag(field.fields[0].fields);
      }
      return leaveToLoader();
    }

    private Map<String, String> map() throws MalformedException {
      Map<String, String> entries = new HashMap<>();
      json.expect('{');
      for (int i = 0; json.hasMember(i, '}'); i++) {
        String key = anyKey();
        byte first = json.peek();
        if (first == '{' || first == '[') {
          leaveToLoader();
        } else {
          json.scalar();
          entries.put(key, first == 'n' ? null : json.text());
        }
      }
      return entries;
    }

    /** An element is an object, or else the value of the first field. */
    private DataBag bag(JsonField[] fields) throws MalformedException {
      DataBag bag = BagFactory.getInstance().newDefaultBag();
      json.expect('[');
      for (int i = 0; json.hasMember(i, ']'); i++) {
        Object[] values = json.peek() == '{' ? members(fields) : null;
        if (values == null) {
          values = new Object[fields.length];
          values[0] = json.peek() == '[' ? leaveToLoader() : value(fields[0]);
        }
        bag.add(RowArrays.tuple(values));
      }
      return bag;
    }

    private @Nullable Object leaveToLoader() throws MalformedException {
      needsLoader = true;
      json.skipValue();
      return null;
    }
  }
}
