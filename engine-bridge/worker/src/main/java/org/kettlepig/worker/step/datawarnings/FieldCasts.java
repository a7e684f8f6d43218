package org.kettlepig.worker.step.datawarnings;

import static java.util.stream.Collectors.toList;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.data.DataType;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.DependencyOrderWalker;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.expression.CastExpression;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.LogicalExpressionPlan;
import org.apache.pig.newplan.logical.expression.LogicalExpressionVisitor;
import org.apache.pig.newplan.logical.expression.ProjectExpression;
import org.apache.pig.newplan.logical.optimizer.AllExpressionVisitor;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOInnerLoad;
import org.apache.pig.newplan.logical.relational.LOLimit;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LOSplitOutput;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.apache.pig.newplan.logical.relational.LogicalSchema.LogicalFieldSchema;
import org.jspecify.annotations.Nullable;
import org.kettlepig.worker.pigcompat.LogicalPlans;

/** Finds in an optimised plan the types to which the fields of one LOAD are converted. */
final class FieldCasts extends AllExpressionVisitor {
  private final LOLoad load;

  /** The column in the file of each uid that stands for one of the LOAD's fields. */
  private final Map<Long, Integer> columns = new HashMap<>();

  private final Map<Integer, String> names = new HashMap<>();
  private final Map<List<Integer>, Cast> casts = new LinkedHashMap<>();

  /** One conversion of one column. */
  static final class Cast {
    final int column;
    final String field;
    final ResourceFieldSchema type;

    /** Whether the value is a chararray by then, which Pig converts by other rules than bytes. */
    final boolean fromText;

    private Cast(int column, String field, ResourceFieldSchema type, boolean fromText) {
      this.column = column;
      this.field = field;
      this.type = type;
      this.fromText = fromText;
    }
  }

  private FieldCasts(LOLoad load) throws FrontendException {
    super(load.getPlan(), new DependencyOrderWalker(load.getPlan()));
    this.load = load;
  }

  /** The schema is that of all the file's columns, of which the plan may have dropped some. */
  static List<Cast> of(LOLoad load, @Nullable LogicalSchema whole) throws FrontendException {
    FieldCasts finder = new FieldCasts(load);
    LogicalSchema loaded = load.getSchema();
    for (int i = 0; loaded != null && i < loaded.size(); i++) {
      LogicalFieldSchema field = loaded.getField(i);
      int column = whole == null || field.alias == null ? i : whole.getFieldPosition(field.alias);
      finder.columns.put(field.uid, column);
      finder.names.put(column, field.alias);
      // A loader with a stored schema converts the values itself.
      finder.add(column, field, false);
    }
    finder.visit();
    return finder.casts.values().stream()
        .sorted(Comparator.comparingInt(cast -> cast.column))
        .collect(toList());
  }

  /** Each branch of a SPLIT has uids of its own. */
  @Override
  public void visit(LOSplitOutput branch) throws FrontendException {
    LogicalSchema schema = branch.getSchema();
    for (LogicalFieldSchema field :
        schema == null ? List.<LogicalFieldSchema>of() : schema.getFields()) {
      Integer column = columns.get(branch.getInputUids(field.uid));
      if (column != null) {
        columns.put(field.uid, column);
      }
    }
    super.visit(branch);
  }

  @Override
  protected LogicalExpressionVisitor getVisitor(LogicalExpressionPlan expression)
      throws FrontendException {
    return new LogicalExpressionVisitor(expression, new DependencyOrderWalker(expression)) {
      @Override
      public void visit(CastExpression cast) throws FrontendException {
        LogicalExpression value = cast.getExpression();
        byte from = value.getType();
        if (from == DataType.BYTEARRAY || from == DataType.CHARARRAY) {
          add(columnOf(value), cast.getFieldSchema(), from == DataType.CHARARRAY);
        }
      }
    };
  }

  private void add(int column, LogicalFieldSchema target, boolean fromText) {
    if (column >= 0 && target.type != DataType.BYTEARRAY && target.type != DataType.CHARARRAY) {
      String name = Objects.requireNonNullElse(names.get(column), "$" + column);
      casts.putIfAbsent(
          List.of(column, (int) target.type),
          new Cast(column, name, new ResourceFieldSchema(target), fromText));
    }
  }

  /** -1 unless the value is a field of the LOAD, as it was loaded. */
  private int columnOf(LogicalExpression value) throws FrontendException {
    Integer column = columns.get(value.getFieldSchema().uid);
    if (column != null || !(value instanceof ProjectExpression)) {
      return column == null ? -1 : column;
    }
    ProjectExpression project = (ProjectExpression) value;
    Operator input = project.findReferent();
    if (input instanceof LOInnerLoad) {
      LOForEach forEach = ((LOInnerLoad) input).getLOForEach();
      project = ((LOInnerLoad) input).getProjection();
      input = LogicalPlans.inputOf(forEach);
    }
    // Without a schema there are only positions, which these statements keep.
    while (input instanceof LOFilter
        || input instanceof LOSplit
        || input instanceof LOSplitOutput
        || input instanceof LOLimit) {
      input = LogicalPlans.inputOf(input);
    }
    boolean byPosition = input.equals(load) && columns.isEmpty() && !project.isRangeOrStarProject();
    return byPosition ? project.getColNum() : -1;
  }
}
