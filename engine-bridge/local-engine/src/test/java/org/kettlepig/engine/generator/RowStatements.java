package org.kettlepig.engine.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.kettlepig.engine.generator.Field.Trait;

/** Statements that read one relation, other than GROUP. */
final class RowStatements {
  private final ScriptBuilder script;
  private final RandomChoices random;

  RowStatements(ScriptBuilder script) {
    this.script = script;
    this.random = script.random;
  }

  Relation filter(Relation source) {
    String test = new RandomExpressions(random, source.columns).condition(random.between(0, 2));
    return same("FILTER " + source + " BY " + test, source).inOrderOf(source);
  }

  private Relation same(String operation, Relation source) {
    return script.add(operation, source.columns, source);
  }

  Relation foreach(Relation source) {
    RandomExpressions expressions = new RandomExpressions(random, source.columns);
    ScriptBuilder.Generate generate = script.new Generate();
    if (source.hasSchema() && source.columns.size() < 8 && random.percent(15)) {
      String range =
          random.of("*", source.columns.get(0) + " ..", ".. $" + (source.columns.size() - 1));
      generate.add(range, source.columns);
    } else {
      random.some(source.columns, 4).forEach(generate::keep);
    }
    for (int left = random.between(0, 4); left > 0; left--) {
      generate.add(random.percent(15) ? nested(expressions) : expressions.any());
    }
    return generate.from(source);
  }

  /** A tuple, bag or map that is built from scalars. */
  private Field nested(RandomExpressions expressions) {
    Field first = expressions.scalar();
    Field second = expressions.scalar();
    Field text = expressions.of(PigType.CHARARRAY, 0);
    Field word = new Field("$0", PigType.CHARARRAY);
    switch (random.between(0, 4)) {
      case 0:
        String pair = "TOTUPLE(" + first + ", " + text + ")";
        return new Field(pair, PigType.TUPLE, Trait.NONE, List.of(first.as("$0"), word.as("$1")));
      case 1:
        String bag = "TOBAG(" + first + ", " + (second.type == first.type ? second : first) + ")";
        return new Field(bag, PigType.BAG, Trait.NONE, List.of(new Field("$0", first.type)));
      case 2:
        return new Field("TOMAP('k', " + text + ")", PigType.MAP, Trait.NONE, List.of(word));
      default:
        return new Field("TOKENIZE(" + text + ")", PigType.BAG, Trait.NONE, List.of(word));
    }
  }

  Relation flatten(Relation source) {
    List<Field> candidates = Field.where(source.columns, column -> !column.type.isScalar());
    if (candidates.isEmpty() || random.percent(20)) {
      candidates.add(nested(new RandomExpressions(random, source.columns)));
    }
    List<Field> flattened = random.some(candidates, source.size < 60 ? 2 : 1);
    ScriptBuilder.Generate generate = script.new Generate();
    random.some(source.keys(), 3).forEach(generate::keep);
    List<Field> kept = List.copyOf(generate.columns);
    flattened.forEach(generate::flatten);
    Relation result = generate.from(source);
    if (flattened.stream().anyMatch(Field::hasUnorderedBag)) {
      result.ordered = Field.where(result.ordered, kept::contains);
    }
    return result.sized(source.size * (flattened.size() > 1 ? source.size : 2));
  }

  Relation distinct(Relation source) {
    Relation keys = onlyKeys(source);
    return same("DISTINCT " + keys + script.parallel(), keys);
  }

  private Relation onlyKeys(Relation source) {
    if (source.keys().size() == source.columns.size() && random.percent(50)) {
      return source;
    }
    return script.project(source, someKeys(source, 3));
  }

  private List<Field> someKeys(Relation source, int most) {
    return source.keys().isEmpty()
        ? List.of(new RandomExpressions(random, source.columns).scalar())
        : random.some(source.keys(), most);
  }

  Relation order(Relation source) {
    Relation input = source.keys().isEmpty() ? onlyKeys(source) : source;
    return order(input, random.some(input.keys(), 3));
  }

  private Relation order(Relation unsorted, List<Field> keys) {
    Relation source = sortable(unsorted, keys);
    String parallel = script.parallel();
    boolean star = source.hasSchema() && keys.size() == source.columns.size() && random.percent(30);
    String by = star ? "*" + random.of("", " DESC") : directions(random, keys);
    return same("ORDER " + source + " BY " + by + parallel, source)
        .orderedBy(source.hasSchema() ? keys : List.of(keys.get(0)), script.isParallel(parallel));
  }

  /** Pig's comparison of a single floating-point key ties NaN with everything, and 0 with -0. */
  private Relation sortable(Relation source, List<Field> keys) {
    Field key = keys.get(0);
    if (keys.size() > 1 || (key.type != PigType.DOUBLE && key.type != PigType.FLOAT)) {
      return source;
    }
    String test = key + " IS NULL OR NOT (chararray)" + key + " MATCHES 'NaN|-0.0'";
    return same("FILTER " + source + " BY " + test, source);
  }

  static String directions(RandomChoices random, List<Field> keys) {
    return keys.stream()
        .map(key -> key + random.of("", " ASC", " DESC", " DESC"))
        .collect(joining(", "));
  }

  /** Which rows LIMIT keeps is undefined, unless their sequence is defined. */
  Relation limit(Relation source) {
    String count = " " + random.of(1, 2, 3, 5, 10, 25, 1000, random.between(0, 9));
    if (source.isInSequence() && source.hasSchema() && random.percent(60)) {
      return same("LIMIT " + source + count, source);
    } else if (random.percent(20) && !source.comesFromMergeJoin()) {
      // In the same phase as a merge join, Pig's LIMIT can lose rows of the last key.
      Relation some = same("LIMIT " + source + count, source);
      Relation all = script.add("GROUP " + some + " ALL", source.columns, some);
      script.relations.removeAll(List.of(some, all));
      return script.project(all, List.of(new Field("COUNT_STAR(" + some + ")", PigType.LONG)));
    }
    Relation keys = script.project(source, someKeys(source, 4));
    Relation sorted = order(keys, random.shuffled(keys.columns));
    return same("LIMIT " + sorted + count, sorted).orderedBy(sorted.columns, false);
  }

  Relation rank(Relation source) {
    Relation input = source.hasSchema() && !source.keys().isEmpty() ? source : onlyNamed(source);
    boolean numbering = input.isInSequence() && random.percent(60);
    String by = "";
    if (!numbering) {
      List<Field> keys = random.some(input.keys(), 2);
      input = sortable(input, keys);
      by = " BY " + directions(random, keys) + random.of("", " DENSE");
    }
    List<Field> columns = new ArrayList<>(input.columns);
    columns.add(0, new Field("rank_" + input, PigType.LONG, Trait.ADDS_EXACTLY, List.of()));
    Relation ranked = script.add("RANK " + input + by, columns, input);
    return ranked.orderedBy(numbering ? columns : columns.subList(0, 1), script.parallelByDefault);
  }

  private Relation onlyNamed(Relation source) {
    return script.project(source, someKeys(source, 4));
  }

  /** Returns both branches. */
  List<Relation> split(Relation source) {
    RandomExpressions expressions = new RandomExpressions(random, source.columns);
    String first = script.name("r");
    String second = script.name("r");
    String rest =
        random.percent(40)
            ? random.of("OTHERWISE", "OTHERWISE ALL")
            : "IF " + expressions.condition(1);
    String statement =
        String.format(
            "SPLIT %s INTO %s IF %s, %s %s;",
            source, first, expressions.condition(1), second, rest);
    Relation one = new Relation(first, statement, List.of(source), source.columns);
    Relation other = new Relation(second, statement, List.of(source), source.columns);
    return List.of(script.add(one.inOrderOf(source)), script.add(other.inOrderOf(source)));
  }

  /** Operators that few scripts use. */
  Relation rare(Relation source) {
    switch (random.between(0, 2)) {
      case 0:
        return same("SAMPLE " + source + " 1.0", source).inOrderOf(source);
      case 1:
        Relation checked = onlyNamed(source);
        String test = new RandomExpressions(random, checked.columns).condition(0);
        String holds = random.percent(70) ? "(" + test + ") OR COUNT_STAR(TOBAG(1)) == 1L" : test;
        String statement = "ASSERT " + checked + " BY " + holds + ", 'untrue';";
        return script.add(
            new Relation(checked.alias, statement, List.of(checked), checked.columns));
      default:
        Relation plain =
            script.project(source, List.of(new RandomExpressions(random, source.columns).any()));
        return same(
            "STREAM " + plain + " THROUGH `cat`" + LoadStatements.schema(plain.columns), plain);
    }
  }

  Relation reload(Relation source) {
    RandomExpressions expressions = new RandomExpressions(random, source.columns);
    Relation stored = script.project(source, List.of(expressions.any(), expressions.any()));
    String format =
        random.of("PigStorage()", "PigStorage('|')", "PigStorage(',', '-schema')", "BinStorage()");
    return script.reloaded(stored, format, random.percent(30) || format.contains("-schema"));
  }
}
