package org.kettlepig.engine.expression;

import java.io.IOException;
import java.util.Objects;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.POProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.PORelationToExprProject;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.PODistinct;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POFilter;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POForEach;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POLimit;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSort;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POSortedDistinct;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.kettlepig.engine.plan.Plans;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.row.Workspace;
import org.kettlepig.engine.shuffle.RowSorter;
import org.kettlepig.engine.stage.BagCollector;
import org.kettlepig.engine.stage.Expr;
import org.kettlepig.engine.stage.FilterStage;
import org.kettlepig.engine.stage.SortedDistinct;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.stage.Warnings;

/** The relations of a nested FOREACH block: small pipelines that run once for each outer row. */
final class NestedBlock {
  private NestedBlock() {}

  /** A nested relation, as a bag. */
  static Expr bag(PORelationToExprProject project, Expressions compiler)
      throws NotCompilable, IOException {
    PhysicalOperator relation = project.getInputs().get(0);
    if (project.getResultType() != DataType.BAG || relation.getResultType() != DataType.BAG) {
      throw new NotCompilable(project);
    }
    // Where the shuffle has done the sorting, nothing is left but the bag's column.
    Expr whole =
        relation instanceof POProject ? compiler.compile(relation) : collect(relation, compiler);
    return Projections.ofBag(project, whole, compiler.environment.workspace());
  }

  /** The tuple of a relation made from a single row, as the first step of a combiner sees it. */
  static Expr onlyTuple(PhysicalOperator relation, Expressions compiler)
      throws NotCompilable, IOException {
    if (relation instanceof POForEach && ((POForEach) relation).getToBeFlattened().contains(true)) {
      throw new NotCompilable(relation);
    }
    Expr bag = collect(relation, compiler);
    return row -> ((DataBag) Objects.requireNonNull(bag.eval(row))).iterator().next();
  }

  private static Expr collect(PhysicalOperator relation, Expressions compiler)
      throws NotCompilable, IOException {
    BagCollector collector = new BagCollector(compiler.environment.workspace());
    Expressions inner = new Expressions(compiler.environment, null);
    Stage stages = collector;
    PhysicalOperator operator = relation;
    for (; Plans.inputs(operator).size() == 1; operator = operator.getInputs().get(0)) {
      stages = stage(operator, inner, stages);
    }
    if (operator.getClass() != POProject.class
        || !((POProject) operator).isOverloaded()
        || Plans.isRange(operator)) {
      throw new NotCompilable(operator);
    }
    return compiler.onWholeRow(feed((POProject) operator, stages, collector));
  }

  private static Expr feed(POProject source, Stage first, BagCollector last) throws ExecException {
    int column = source.getColumn();
    return row -> {
      DataBag bag = (DataBag) (column < row.length ? row[column] : Warnings.missingField(source));
      if (bag != null) {
        for (Tuple tuple : bag) {
          if (!first.accept(Rows.fields(tuple))) {
            break;
          }
        }
      }
      first.finish();
      return last.take();
    };
  }

  private static Stage stage(PhysicalOperator operator, Expressions compiler, Stage next)
      throws NotCompilable, IOException {
    Workspace workspace = compiler.environment.workspace();
    if (operator instanceof POFilter) {
      POFilter filter = (POFilter) operator;
      return new FilterStage(filter, compiler.compile(filter.getPlan()), next);
    } else if (operator instanceof POForEach) {
      POForEach forEach = (POForEach) operator;
      return Expressions.forEach(forEach, compiler.items(forEach), next);
    } else if (operator instanceof POLimit && ((POLimit) operator).getLimit() >= 0) {
      return new Operators(compiler.environment).limit((POLimit) operator, next);
    } else if (operator instanceof POSortedDistinct) {
      return new SortedDistinct((POSortedDistinct) operator, next);
    } else if (operator instanceof PODistinct) {
      return RowSorter.distinct(workspace, next);
    } else if (operator instanceof POSort && !((POSort) operator).isUDFComparatorUsed) {
      POSort sort = (POSort) operator;
      return RowSorter.order(sort, compiler.compileAll(sort.getSortPlans()), workspace, next);
    } else if (operator instanceof PORelationToExprProject && ((POProject) operator).isStar()) {
      return next;
    }
    throw new NotCompilable(operator);
  }
}
