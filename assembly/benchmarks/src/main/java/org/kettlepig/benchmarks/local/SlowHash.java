package org.kettlepig.benchmarks.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** A user's function that takes most of its script's time: MD5 in hex, eight times over. */
public final class SlowHash extends EvalFunc<String> {
  @Override
  public String exec(Tuple arguments) throws IOException {
    String text = (String) arguments.get(0);
    try {
      for (int round = 0; round < 8; round++) {
        StringBuilder hex = new StringBuilder();
        for (byte part : MessageDigest.getInstance("MD5").digest(text.getBytes(UTF_8))) {
          hex.append(Character.forDigit((part >> 4) & 15, 16));
          hex.append(Character.forDigit(part & 15, 16));
        }
        text = hex.toString();
      }
      return text;
    } catch (NoSuchAlgorithmException e) {
      throw new IOException(e);
    }
  }
}
