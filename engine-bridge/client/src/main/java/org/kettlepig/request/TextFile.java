package org.kettlepig.request;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.stream.Stream;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Position;
import org.kettlepig.text.Messages;

/** A script or parameter file as text, and the way back to its bytes. */
public final class TextFile {
  public static final int MAX_MEGABYTES = 16;

  private static final Messages MESSAGES = Messages.of(TextFile.class);
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final String text;
  private final Charset charset;
  private final String mark;

  private TextFile(String decoded, Charset charset) {
    this.mark = decoded.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
    this.text = decoded.substring(mark.length());
    this.charset = charset;
  }

  /**
   * Reads a file in the given encoding, or in the one that its byte-order mark declares.
   *
   * @throws Failure if it is too large, or not in that encoding
   */
  public static TextFile read(String name, InputStream in, String encoding) throws IOException {
    byte[] bytes = in.readNBytes((MAX_MEGABYTES << 20) + 1);
    if (bytes.length > MAX_MEGABYTES << 20) {
      throw new Failure(Diagnosis.of(MESSAGES.get("tooLarge", name, MAX_MEGABYTES)));
    }
    Charset charset =
        Stream.of(UTF_8, UTF_16LE, UTF_16BE)
            .filter(marked -> startsWith(bytes, BYTE_ORDER_MARK.getBytes(marked)))
            .findFirst()
            .orElse(Charset.forName(encoding));
    ByteBuffer input = ByteBuffer.wrap(bytes);
    try {
      return new TextFile(charset.newDecoder().decode(input).toString(), charset);
    } catch (CharacterCodingException e) {
      throw new Failure(
          Diagnosis.of(MESSAGES, "undecodable", charset)
              .at(positionOf(input.position(), bytes, charset, name)));
    }
  }

  /** The text with its line ends as they are, and without a byte-order mark. */
  public String text() {
    return text;
  }

  /** Encodes new text as this file was; throws if its encoding lacks one of the characters. */
  public byte[] encode(String newText) throws CharacterCodingException {
    ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(mark + newText));
    byte[] encoded = new byte[bytes.remaining()];
    bytes.get(encoded);
    return encoded;
  }

  private static boolean startsWith(byte[] bytes, byte[] prefix) {
    return Arrays.equals(Arrays.copyOf(bytes, prefix.length), prefix);
  }

  private static Position positionOf(int offset, byte[] bytes, Charset charset, String name) {
    String[] before = new String(bytes, 0, offset, charset).split("\r\n|\r|\n", -1);
    String line =
        new String(bytes, charset).lines().skip(before.length - 1L).findFirst().orElse("");
    return Position.of(name, before.length, before[before.length - 1].length() + 1, line);
  }
}
