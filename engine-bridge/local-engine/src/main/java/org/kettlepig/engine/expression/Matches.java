package org.kettlepig.engine.expression;

import dk.brics.automaton.RunAutomaton;
import java.io.IOException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.BinaryComparisonOperator;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.ConstantExpression;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.PORegexp;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.regex.CompiledAutomaton;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.expressionOperators.regex.RegexImpl;
import org.apache.pig.data.DataType;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.pigcompat.PrivateFields;
import org.kettlepig.engine.stage.Expr;

/** MATCHES. Once Pig's operator has compiled a constant pattern, that is called directly. */
final class Matches implements Expr {
  private final Expr text;
  private final Expr pattern;
  private final PigOperatorCall pig;
  private @Nullable RegexImpl compiled;

  Matches(BinaryComparisonOperator operator, Expr text, Expr pattern) {
    this.text = text;
    this.pattern = pattern;
    boolean constant = operator.getRhs() instanceof ConstantExpression;
    PORegexp copy =
        new PORegexp(operator.getOperatorKey()) {
          private static final long serialVersionUID = 1;

          @Override
          public void setImplementation(RegexImpl chosen) {
            super.setImplementation(chosen);
            compiled = constant ? chosen : null;
          }
        };
    copy.setConstExpr(constant);
    pig = new PigOperatorCall(copy, DataType.CHARARRAY, DataType.CHARARRAY);
  }

  /** Null until a row has been matched, and if Pig uses Java's regular expressions. */
  @Nullable RunAutomaton automaton() {
    return compiled instanceof CompiledAutomaton
        ? PrivateFields.automaton((CompiledAutomaton) compiled)
        : null;
  }

  @Override
  public @Nullable Object eval(Object[] row) throws IOException {
    Object a = text.eval(row);
    Object b = pattern.eval(row);
    if (a == null || b == null) {
      return null;
    } else if (compiled != null && a instanceof String) {
      return compiled.match((String) a, (String) b);
    }
    return pig.apply(a, b);
  }
}
