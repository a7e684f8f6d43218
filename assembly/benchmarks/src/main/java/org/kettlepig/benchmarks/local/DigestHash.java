package org.kettlepig.benchmarks.local;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** {@link SlowHash} with a digest that its instance keeps, so that a task cannot be divided. */
public final class DigestHash extends EvalFunc<String> {
  private final MessageDigest digest;

  public DigestHash() throws NoSuchAlgorithmException {
    digest = MessageDigest.getInstance("MD5");
  }

  @Override
  public String exec(Tuple arguments) throws IOException {
    String text = (String) arguments.get(0);
    for (int round = 0; round < SlowHash.ROUNDS; round++) {
      text = SlowHash.hex(digest, text);
    }
    return text;
  }
}
