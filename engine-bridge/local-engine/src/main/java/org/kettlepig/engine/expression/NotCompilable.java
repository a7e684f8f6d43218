package org.kettlepig.engine.expression;

import org.apache.pig.backend.hadoop.executionengine.physicalLayer.PhysicalOperator;

/** Says that an operator is one for Pig to run. */
final class NotCompilable extends Exception {
  private static final long serialVersionUID = 1;

  NotCompilable(PhysicalOperator operator) {
    super(operator.getClass().getName(), null, false, false);
  }
}
