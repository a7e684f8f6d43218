package org.kettlepig.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.Test;

public class LineSplitterTest {
  @Test
  public void splitsAtEitherLineEndAndKeepsAnUnfinishedLastLine() throws IOException {
    assertThat(split("a\r\n\nZürich\nlast")).containsExactly("a", "", "Zürich", "last");
  }

  @Test
  public void cutsAnEndlessLineBetweenCharacters() throws IOException {
    String line = "€".repeat(100_000);

    List<String> pieces = split(line);

    assertThat(pieces).hasSize(5);
    assertThat(String.join("", pieces)).isEqualTo(line);
  }

  private static List<String> split(String text) throws IOException {
    List<String> lines = new ArrayList<>();
    try (LineSplitter splitter = new LineSplitter(lines::add)) {
      splitter.write(text.getBytes(UTF_8));
    }
    return lines;
  }
}
