package org.kettlepig.parquet;

import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Batch;
import org.kettlepig.engine.row.BatchColumn;
import org.kettlepig.engine.text.Utf8;

/** Reads the pages of a column of numbers, texts or bytes that Pig takes as they are stored. */
@SuppressWarnings("NullAway.Init") // Set for each row group and page.
final class PlainColumn {
  final ColumnDescriptor column;
  private final byte type;
  private final PageBytes page = new PageBytes();
  private final PageBytes levelBytes = new PageBytes();
  private final PageBytes dictionaryBytes = new PageBytes();

  /** Each has a null after its values. */
  private final BatchColumn dictionary = new BatchColumn();

  private final BatchColumn values = new BatchColumn();
  private final BatchColumn result = new BatchColumn();
  private final int[] levels = new int[Batch.MAX_ROWS];
  private final int[] indexes = new int[Batch.MAX_ROWS];
  private @Nullable ParsedVersion writer;
  private PageReader pages;
  private int dictionarySize;
  private int left;
  private Levels definitions;
  private @Nullable RunDecoder ids;

  /** The library's reader, for a page with one of the rarer encodings. */
  private @Nullable ValuesReader encoded;

  /** Gives the next definition levels, and returns their sum. */
  private interface Levels {
    int read(int[] into, int count);
  }

  PlainColumn(ColumnDescriptor column, byte type) {
    this.column = column;
    this.type = type;
  }

  static boolean canRead(FileField field, byte wanted) throws ParquetProblem {
    if (field.kind != FileField.Kind.VALUE || field.pigTypeCode() != wanted) {
      return false;
    }
    PrimitiveTypeName stored = field.type.asPrimitiveType().getPrimitiveTypeName();
    return (wanted == DataType.CHARARRAY || wanted == DataType.BYTEARRAY)
        ? stored == BINARY
        : wanted != DataType.BOOLEAN && wanted == ValueDecoder.plain(stored).type;
  }

  void start(PageReadStore rowGroup, @Nullable ParsedVersion version) {
    writer = version;
    pages = rowGroup.getPageReader(column);
    left = 0;
    encoded = null;
    DictionaryPage entries = pages.readDictionaryPage();
    dictionarySize = entries == null ? 0 : entries.getDictionarySize();
    if (entries == null) {
      dictionary.reset(1).setNull(0);
    } else {
      dictionaryBytes.load(entries.getBytes()).decode(dictionary, type, dictionarySize);
    }
  }

  /** How many values {@link #next} can give at once. */
  int leftInPage() {
    try {
      while (left == 0) {
        startPage(Objects.requireNonNull(pages.readPage(), "A column ends before its row group"));
      }
      return left;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void startPage(DataPage next) throws IOException {
    left = next.getValueCount();
    if (next instanceof DataPageV2) {
      DataPageV2 parts = (DataPageV2) next;
      definitions = new RunDecoder(levelBytes.load(parts.getDefinitionLevels()), 1)::next;
      page.load(parts.getData());
      startValues(parts.getDataEncoding());
      return;
    }
    DataPageV1 whole = (DataPageV1) next;
    page.load(whole.getBytes());
    if (column.getMaxDefinitionLevel() > 0) {
      definitions =
          whole.getDlEncoding() == Encoding.RLE
              ? new RunDecoder(page.part(page.nextInt()), 1)::next
              : oldLevels(whole.getDlEncoding());
    }
    startValues(whole.getValueEncoding());
  }

  private Levels oldLevels(Encoding encoding) throws IOException {
    ValuesReader reader = libraryReader(encoding, ValuesType.DEFINITION_LEVEL);
    return (into, count) -> {
      int sum = 0;
      for (int i = 0; i < count; i++) {
        into[i] = reader.readInteger();
        sum += into[i];
      }
      return sum;
    };
  }

  private void startValues(Encoding encoding) throws IOException {
    ValuesReader previous = encoded;
    ids = null;
    encoded = null;
    if (encoding.usesDictionary()) {
      // A page of nulls may lack even the width.
      ids = new RunDecoder(page, page.at < page.end ? page.nextByte() : 0);
    } else if (encoding != Encoding.PLAIN) {
      encoded = libraryReader(encoding, ValuesType.VALUES);
      if (previous != null && CorruptDeltaByteArrays.requiresSequentialReads(writer, encoding)) {
        ((RequiresPreviousReader) encoded).setPreviousReader(previous);
      }
    }
  }

  private ValuesReader libraryReader(Encoding encoding, ValuesType content) throws IOException {
    ValuesReader reader = encoding.getValuesReader(column, content);
    // The reader may keep a value for the next page, when the array has been used again.
    ByteBufferInputStream in = ByteBufferInputStream.wrap(ByteBuffer.wrap(page.copyOfRest()));
    reader.initFromPage(left, in);
    page.skip(in.position());
    return reader;
  }

  BatchColumn next(int count) {
    left -= count;
    int present = column.getMaxDefinitionLevel() == 0 ? count : definitions.read(levels, count);
    if (ids != null) {
      ids.next(indexes, present);
      checkIds(present);
      return withNulls(dictionary, dictionarySize, present, count);
    } else if (encoded == null) {
      page.decode(values, type, present);
    } else {
      readEncoded(encoded, present);
    }
    if (present == count) {
      return values;
    }
    for (int i = 0; i < present; i++) {
      indexes[i] = i;
    }
    return withNulls(values, present, present, count);
  }

  private void checkIds(int count) {
    for (int i = 0; i < count; i++) {
      if (indexes[i] < 0 || indexes[i] >= dictionarySize) {
        throw new ParquetDecodingException("The dictionary has no entry " + indexes[i]);
      }
    }
  }

  private BatchColumn withNulls(BatchColumn source, int nullIndex, int present, int count) {
    for (int row = count - 1, next = present - 1; row > next; row--) {
      indexes[row] = levels[row] == 0 ? nullIndex : indexes[next--];
    }
    return result.gather(source, indexes, count);
  }

  private void readEncoded(ValuesReader reader, int count) {
    values.reset(count + 1).setNull(count);
    for (int row = 0; row < count; row++) {
      if (type == DataType.INTEGER || type == DataType.LONG) {
        values.set(row, type, type == DataType.LONG ? reader.readLong() : reader.readInteger());
      } else if (type == DataType.FLOAT || type == DataType.DOUBLE) {
        values.setReal(
            row, type, type == DataType.FLOAT ? reader.readFloat() : reader.readDouble());
      } else {
        byte[] bytes = reader.readBytes().getBytesUnsafe();
        values.setBytes(row, type, bytes, 0, bytes.length);
        Utf8.decodeIfInvalid(values, row);
      }
    }
  }
}
