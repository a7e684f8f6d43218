package org.kettlepig.engine.generator;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An alias, the statement that defines it, and how far Pig defines the order of its rows. */
public final class Relation {
  final String alias;
  final String statement;
  final List<Relation> sources;
  final List<Field> columns;

  /** An upper bound on its tuples, including those in bags. It is used to keep joins small. */
  long size;

  /** The columns whose sequence of values is defined. */
  List<Field> ordered = List.of();

  /** Written by several reducers, so that its order is lost if a later job reads it back. */
  boolean hasSeveralParts;

  @Nullable Relation orderedLike;
  int readers;

  Relation(String alias, String statement, List<Relation> sources, List<Field> columns) {
    this.alias = alias;
    this.statement = statement;
    this.sources = sources;
    this.columns = List.copyOf(columns);
    size = sources.stream().mapToLong(source -> source.size).sum();
    sources.forEach(source -> source.readers++);
  }

  public List<Field> columns() {
    return columns;
  }

  /** The columns whose sequence of values a STORE or DUMP must keep. */
  List<Field> ordered() {
    for (Relation step = this; hasSeveralParts && step != null; step = step.orderedLike) {
      if (step.readers > 1) {
        return List.of();
      }
    }
    return ordered;
  }

  /** Whether it is defined which row is the nth. */
  boolean isInSequence() {
    return !hasSeveralParts && ordered.size() == columns.size();
  }

  boolean comesFromMergeJoin() {
    return statement.contains("USING 'merge'")
        || sources.stream().anyMatch(Relation::comesFromMergeJoin);
  }

  /** Without a schema, its rows vary in width as the file's lines do. */
  boolean hasSchema() {
    return !columns.get(0).text.startsWith("$");
  }

  List<Field> keys() {
    return Field.where(columns, Field::isKey);
  }

  Relation sized(long tuples) {
    size = tuples;
    return this;
  }

  Relation orderedBy(List<Field> keys, boolean severalReducers) {
    ordered = keys;
    hasSeveralParts = severalReducers;
    return this;
  }

  /** For a statement that takes one row at a time. */
  Relation inOrderOf(Relation source) {
    orderedLike = source;
    boolean all = source.ordered.size() == source.columns.size();
    return orderedBy(
        all ? columns : Field.where(columns, source.ordered::contains), source.hasSeveralParts);
  }

  @Override
  public String toString() {
    return alias;
  }
}
