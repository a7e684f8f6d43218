package org.kettlepig.worker.analysis.flow;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.Util;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.kettlepig.events.AliasFields;
import org.kettlepig.events.Column;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Flow;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.analysis.check.CheckedPlans;

/** A script's data flow, for the dialog and the report. */
public final class DataFlows {
  private static final Messages MESSAGES = Messages.of(DataFlows.class);

  /** The layout's time grows faster than the graph, and nobody reads one this large. */
  private static final int MAX_STATEMENTS = 1000;

  private DataFlows() {}

  public static Flow of(CheckedPlans checkedPlans) throws FrontendException {
    return read(checkedPlans).get();
  }

  /** Reads the plans now. The result lays the flow out, which is slow and needs nothing of Pig. */
  public static Supplier<Flow> read(CheckedPlans checkedPlans) throws FrontendException {
    List<FlowStatement> statements = FlowStatementReader.of(checkedPlans);
    if (statements.size() > MAX_STATEMENTS) {
      throw new Failure(Diagnosis.of(MESSAGES.get("tooLarge", statements.size(), MAX_STATEMENTS)));
    }
    return () -> FlowLayout.of(statements);
  }

  /** Of an alias that is defined more than once, the last definition counts. */
  public static AliasFields fieldsOf(CheckedPlans checkedPlans) throws FrontendException {
    List<Operator> operators = new ArrayList<>();
    checkedPlans.plans().get(0).getOperators().forEachRemaining(operators::add);
    operators.sort(Comparator.comparingInt(FlowStatementReader::lineOf));
    Map<String, List<Column>> fields = new HashMap<>();
    for (Operator operator : operators) {
      LogicalRelationalOperator relation = (LogicalRelationalOperator) operator;
      if (relation.getAlias() != null) {
        fields.put(
            relation.getAlias(), SchemaColumns.inScope(Util.translateSchema(relation.getSchema())));
      }
    }
    return AliasFields.of(fields);
  }
}
