package org.kettlepig.parquet;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The fields that a LOAD gives, as they were decided when the script was planned. */
final class Projection implements Serializable {
  private static final long serialVersionUID = 1;

  final FieldType row;

  /** The fields of the row that the script uses. */
  final int[] positions;

  /** Whether a field is the file's column at its position, and not the column of its name. */
  final boolean byPosition;

  Projection(FieldType row, int[] positions, boolean byPosition) {
    this.row = row;
    this.positions = positions;
    this.byPosition = byPosition;
  }

  /** Where a file has one of the fields that the script uses. */
  @Nullable FileField fieldIn(FileField stored, int field) {
    int position = positions[field];
    if (byPosition) {
      return position < stored.children.size() ? stored.children.get(position) : null;
    }
    return stored.named(row.fields.get(position).name);
  }
}
