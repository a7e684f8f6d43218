package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.pig.PigWarning;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POProject;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.kettlepig.engine.plan.Plans;
import org.kettlepig.engine.row.Bag;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.row.Workspace;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.Warnings;
import org.kettlepig.engine.text.Line;

/** Columns of the row, of a tuple, and of a bag. */
final class Projections {
  private Projections() {}

  static Expr compile(POProject project, Expressions compiler) throws NotCompilable, IOException {
    List<PhysicalOperator> inputs = Plans.inputs(project);
    boolean bag = project.getResultType() == DataType.BAG;
    if (inputs.isEmpty()) {
      Line line = compiler.line;
      if (line != null && isSimpleColumn(project)) {
        return field(project, line);
      }
      return compiler.onWholeRow(bag ? bagColumn(project) : ofRow(project));
    }
    PhysicalOperator input = inputs.get(0);
    if (input.getResultType() == DataType.BAG && bag) {
      return ofBag(project, compiler.compile(input), compiler.environment.workspace());
    }
    if (input.getResultType() != DataType.TUPLE
        || project.isProjectToEnd()
        || project.isOverloaded()
        || project.getColumns().size() != 1) {
      throw new NotCompilable(project);
    }
    Expr tuple = compiler.compile(input);
    Expr column = bag ? bagColumn(project) : ofRow(project);
    return row -> {
      Tuple value = (Tuple) tuple.eval(row);
      return value == null ? null : column.eval(Rows.fields(value));
    };
  }

  /** Whether it is one column of the row, and neither a tuple nor a bag. */
  static boolean isSimpleColumn(PhysicalOperator operator) {
    return operator.getClass() == POProject.class
        && Plans.inputs(operator).isEmpty()
        && !Plans.isRange(operator)
        && ((POProject) operator).getColumns().size() == 1
        && operator.getResultType() != DataType.BAG
        && operator.getResultType() != DataType.TUPLE;
  }

  private static Expr field(POProject project, Line line) throws ExecException {
    int field = line.fieldOf(project.getColumn());
    return nothing -> {
      if (!line.has(field)) {
        return Warnings.missingField(project);
      }
      return line.isNull(field)
          ? null
          : new DataByteArray(line.bytes(), line.start(field), line.end(field));
    };
  }

  /** Unlike any other column, a bag that is missing is an error. */
  private static Expr bagColumn(POProject project) throws NotCompilable {
    if (project.isProjectToEnd()) {
      throw new NotCompilable(project);
    }
    int column = project.getColumns().get(0);
    return row -> (DataBag) row[Objects.checkIndex(column, row.length)];
  }

  private static Expr ofRow(POProject project) {
    if (project.isProjectToEnd() || project.getColumns().size() != 1) {
      UnaryOperator<Object[]> columns = columns(project);
      return row -> Rows.tuple(columns.apply(row));
    }
    int column = project.getColumns().get(0);
    // An overloaded projection of a "tuple" goes through the tuples of a bag.
    if (project.getResultType() == DataType.TUPLE && !project.isOverloaded()) {
      return row -> column < row.length ? (Tuple) row[column] : Warnings.missingField(project);
    }
    return row -> column < row.length ? row[column] : Warnings.missingField(project);
  }

  static Expr ofBag(POProject project, Expr bag, Workspace workspace) {
    if (project.isStar()) {
      return bag;
    }
    UnaryOperator<Object[]> columns = columns(project);
    return row -> {
      DataBag source = (DataBag) bag.eval(row);
      if (source == null) {
        return null;
      }
      Bag projected = workspace.newBag();
      for (Tuple tuple : source) {
        projected.add(Rows.tuple(columns.apply(Rows.fields(tuple))));
      }
      return projected;
    };
  }

  private static UnaryOperator<Object[]> columns(POProject project) {
    if (project.isStar()) {
      return row -> row;
    }
    if (project.isProjectToEnd()) {
      return row -> range(project, row);
    }
    int[] columns = project.getColumns().stream().mapToInt(column -> column).toArray();
    return row -> {
      Object[] picked = new Object[columns.length];
      for (int i = 0; i < columns.length; i++) {
        picked[i] = columns[i] < row.length ? row[columns[i]] : Warnings.missingField(project);
      }
      return picked;
    };
  }

  private static Object[] range(POProject project, Object[] row) {
    if (project.getStartCol() < row.length) {
      return Arrays.copyOfRange(row, project.getStartCol(), row.length);
    }
    Warnings.warn(
        project, "The range starts after the row's end", PigWarning.PROJECTION_INVALID_RANGE);
    return Rows.EMPTY;
  }
}
