package org.kettlepig.engine.generator;

import static java.util.stream.Collectors.joining;

import org.apache.pig.EvalFunc;
import org.apache.pig.PigWarning;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;

/** A user's function. It shows the types that it is given, which stored text would hide. */
public final class TypeNames extends EvalFunc<String> {
  @Override
  public String exec(Tuple arguments) {
    if (arguments.getAll().contains(null)) {
      warn("An argument is null", PigWarning.UDF_WARNING_3);
    }
    return arguments.getAll().stream().map(DataType::findTypeName).collect(joining("+"));
  }
}
