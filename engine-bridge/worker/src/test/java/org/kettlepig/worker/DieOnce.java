package org.kettlepig.worker;

import java.io.File;
import java.io.IOException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** Ends its JVM as SIGKILL does, unless the file exists, which it then makes. */
public class DieOnce extends EvalFunc<String> {
  @Override
  public String exec(Tuple input) throws IOException {
    if (new File("died").createNewFile()) {
      Runtime.getRuntime().halt(137);
    }
    return "lived";
  }
}
