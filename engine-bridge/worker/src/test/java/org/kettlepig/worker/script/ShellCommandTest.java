package org.kettlepig.worker.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.Test;
import org.kettlepig.worker.source.Text;

public class ShellCommandTest {
  private static final List<Text> WORDS =
      List.of(Text.of("type", 0, 0), Text.of("a & del b", Text.FILLED | Text.DATA, 0));

  @Test
  public void onWindowsAValueIsExpandedAfterCmdHasReadTheLine() {
    ShellCommand command = ShellCommand.ofWords(WORDS, true);

    assertThat(command.arguments()).containsExactly("cmd", "/V:ON", "/C", "type \"!PIG_VALUE_1!\"");
    assertThat(command.environment()).containsEntry("PIG_VALUE_1", "a & del b");
  }

  @Test
  public void quotesComeOffAWordAsInPig() {
    List<Text> words = List.of(Text.of("true", 0, 0), Text.of("'; (date)'", 0, 0));

    assertThat(ShellCommand.ofWords(words, false).arguments())
        .containsExactly("sh", "-c", "true ; (date)");
  }
}
