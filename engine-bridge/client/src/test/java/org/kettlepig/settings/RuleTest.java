package org.kettlepig.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.Test;

public class RuleTest {
  @Test
  public void acceptsWhatPeopleType() {
    assertThat(Rule.HOST.mistakeIn(" name-node_1.example ")).isEmpty();
    assertThat(Rule.HOST.mistakeIn("[::1]")).isEmpty();
    assertThat(Rule.PORT.mistakeIn("65535")).isEmpty();
    assertThat(Rule.MEMORY.mistakeIn("512M")).isEmpty();
    assertThat(Rule.ENCODING.mistakeIn("latin1")).isEmpty();
    assertThat(Rule.COUNT.mistakeIn("")).isEmpty();
  }

  @Test
  public void quotesTheValueThatItRefuses() {
    assertThat(Rule.HOST.mistakeIn("hdfs://node:8020").orElseThrow()).contains("hdfs://node:8020");
    assertThat(Rule.PORT.mistakeIn("65536").orElseThrow()).contains("65536", "not a port");
    assertThat(Rule.COUNT.mistakeIn("1,000").orElseThrow()).contains("digits alone");
    assertThat(Rule.ENCODING.mistakeIn("UTF 8").orElseThrow()).contains("not an encoding");
    assertThat(Rule.ENGINE.mistakeIn("spark").orElseThrow()).contains("mapreduce, tez, auto");
  }

  @Test
  public void everyDefaultPassesItsOwnRule() {
    assertThat(Setting.texts())
        .allSatisfy(text -> assertThat(text.rule().mistakeIn(text.defaultValue())).isEmpty());
  }
}
