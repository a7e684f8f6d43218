package org.kettlepig.benchmarks.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.pig.EvalFunc;
import org.apache.pig.data.Tuple;

/** A user's function that takes most of its script's time: MD5 in hex, eight times over. */
public final class SlowHash extends EvalFunc<String> {
  static final int ROUNDS = 8;

  @Override
  public String exec(Tuple arguments) throws IOException {
    String text = (String) arguments.get(0);
    try {
      for (int round = 0; round < ROUNDS; round++) {
        text = hex(MessageDigest.getInstance("MD5"), text);
      }
      return text;
    } catch (NoSuchAlgorithmException e) {
      throw new IOException(e);
    }
  }

  static String hex(MessageDigest digest, String text) {
    StringBuilder hex = new StringBuilder();
    for (byte part : digest.digest(text.getBytes(UTF_8))) {
      hex.append(Character.forDigit((part >> 4) & 15, 16));
      hex.append(Character.forDigit(part & 15, 16));
    }
    return hex.toString();
  }
}
