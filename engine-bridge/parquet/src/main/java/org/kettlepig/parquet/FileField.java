package org.kettlepig.parquet;

import static org.apache.parquet.schema.Type.Repetition.REPEATED;
import static org.apache.parquet.schema.Type.Repetition.REQUIRED;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;

/** A field of a Parquet file, with the several layouts of lists and maps reduced to one. */
final class FileField {
  enum Kind {
    VALUE,
    STRUCT,
    LIST,
    MAP,
    UNSUPPORTED
  }

  final Kind kind;
  final Type type;
  final String[] path;

  /** The definition level from which it is not null. A list has elements above that level. */
  final int definition;

  /** The number of lists and maps around it. */
  final int repetition;

  /** A struct's fields, a list's element, or a map's key and value. */
  final List<FileField> children = new ArrayList<>();

  /** The rows of a file, as a struct. */
  static FileField rowOf(FileMetaData file) {
    boolean byParquetPig = file.getKeyValueMetaData().containsKey("pig.schema");
    return new FileField(file.getSchema(), new String[0], 0, 0, true, byParquetPig);
  }

  /** A repeated field is a list, and {@code asElement} is that list's element. */
  private FileField(
      Type type,
      String[] path,
      int definition,
      int repetition,
      boolean asElement,
      boolean byParquetPig) {
    this.type = type;
    this.path = path;
    this.definition = definition;
    this.repetition = repetition;
    if (type.isRepetition(REPEATED) && !asElement) {
      kind = Kind.LIST;
      children.add(new FileField(type, path, definition + 1, repetition + 1, true, byParquetPig));
      return;
    }
    kind = kindOf(type);
    if (kind == Kind.STRUCT) {
      type.asGroupType().getFields().forEach(field -> children.add(child(field, byParquetPig)));
    } else if (kind == Kind.LIST || kind == Kind.MAP) {
      Type repeated = type.asGroupType().getType(0);
      FileField entry = child(repeated, byParquetPig).children.get(0);
      if (kind == Kind.MAP || (!byParquetPig && wrapsElement(repeated))) {
        for (Type field : repeated.asGroupType().getFields()) {
          children.add(entry.child(field, byParquetPig));
        }
      } else {
        children.add(entry);
      }
    }
  }

  private FileField child(Type field, boolean byParquetPig) {
    String[] below = Arrays.copyOf(path, path.length + 1);
    below[path.length] = field.getName();
    boolean optional = !field.isRepetition(REQUIRED) && !field.isRepetition(REPEATED);
    return new FileField(
        field, below, definition + (optional ? 1 : 0), repetition, false, byParquetPig);
  }

  private static Kind kindOf(Type type) {
    if (type.isPrimitive()) {
      return Kind.VALUE;
    }
    LogicalTypeAnnotation annotation = type.getLogicalTypeAnnotation();
    List<Type> fields = type.asGroupType().getFields();
    if (annotation == null) {
      return Kind.STRUCT;
    }
    if (fields.size() != 1 || !fields.get(0).isRepetition(REPEATED)) {
      return Kind.UNSUPPORTED;
    }
    if (annotation instanceof ListLogicalTypeAnnotation) {
      return Kind.LIST;
    }
    Type entry = fields.get(0);
    boolean isMap =
        (annotation instanceof MapLogicalTypeAnnotation
                || annotation instanceof MapKeyValueTypeAnnotation)
            && !entry.isPrimitive()
            && entry.asGroupType().getFieldCount() == 2
            && entry.asGroupType().getType(0).isPrimitive();
    return isMap ? Kind.MAP : Kind.UNSUPPORTED;
  }

  /** By the format's rules for old files, the repeated field is otherwise the element itself. */
  private boolean wrapsElement(Type repeated) {
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && !repeated.asGroupType().getType(0).isRepetition(REPEATED)
        && !repeated.getName().equals("array")
        && !repeated.getName().equals(type.getName() + "_tuple");
  }

  /** Its type in Pig. A list is a bag, whose tuples are its structs or hold its other elements. */
  FieldType pigType() throws ParquetProblem {
    List<FieldType> fields = new ArrayList<>();
    for (FileField child : kind == Kind.MAP ? children.subList(1, 2) : tupleFields()) {
      fields.add(child.pigType());
    }
    return new FieldType(type.getName(), pigTypeCode(), fields);
  }

  byte pigTypeCode() throws ParquetProblem {
    switch (kind) {
      case VALUE:
        return ValueDecoder.of(this).type;
      case STRUCT:
        return DataType.TUPLE;
      case LIST:
        return DataType.BAG;
      case MAP:
        return DataType.MAP;
      default:
        throw unsupported();
    }
  }

  private List<FileField> tupleFields() {
    boolean ofStructs = kind == Kind.LIST && children.get(0).kind == Kind.STRUCT;
    return ofStructs ? children.get(0).children : children;
  }

  @Nullable FileField named(String name) {
    return children.stream()
        .filter(child -> child.type.getName().equals(name))
        .findFirst()
        .orElse(null);
  }

  ParquetProblem unsupported() {
    return new ParquetProblem("unsupported", this, type.getLogicalTypeAnnotation());
  }

  ColumnDescriptor column() {
    return new ColumnDescriptor(path, type.asPrimitiveType(), repetition, definition);
  }

  /** Any column below it, whose levels tell where it is null. */
  FileField firstValue() throws ParquetProblem {
    if (kind != Kind.VALUE && children.isEmpty()) {
      throw unsupported();
    }
    return kind == Kind.VALUE ? this : children.get(0).firstValue();
  }

  @Override
  public String toString() {
    return String.join(".", path);
  }
}
