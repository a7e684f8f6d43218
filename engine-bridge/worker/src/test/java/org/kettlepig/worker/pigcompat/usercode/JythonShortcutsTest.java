package org.kettlepig.worker.pigcompat.usercode;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.Rule;
import org.junit.Test;
import org.junit.experimental.categories.Category;
import org.kettlepig.testing.PigFolder;
import org.kettlepig.testing.Slow;

public class JythonShortcutsTest {
  @Rule public final PigFolder pig = PigFolder.onThisClassPath();

  @Test
  @Category(Slow.class)
  public void onlyGeneratorExpressionsLoseTheirFinalizerAndListsStayUnhashable()
      throws IOException {
    pig.write("in", "x");
    pig.write(
        "f.py",
        "from org.python.core import JyAttribute",
        "def letters(text):",
        "    yield text",
        "def trigger(generator):",
        "    found = JyAttribute.getAttr(generator, JyAttribute.FINALIZE_TRIGGER_ATTR)",
        "    return found.toString().split('$')[1].split('@')[0]",
        "@outputSchema('s:chararray')",
        "def f(text):",
        "    try:",
        "        hash([text])",
        "    except TypeError:",
        "        return ' '.join([trigger(c for c in text), trigger(letters(text))])");

    pig.run(
            pig.script(
                "REGISTER 'f.py' USING jython AS py; a = LOAD 'in' AS (s:chararray);",
                "z = FOREACH a GENERATE py.f(s); STORE z INTO 'out';"))
        .succeeded();

    assertThat(pig.rows("out")).containsExactly("IdleTrigger UsualTrigger");
  }

  @Test
  @Category(Slow.class)
  public void argumentsKeepJythonsTypesAndPatternsCountCodePoints() throws IOException {
    pig.write("in", "1\t2\t1.5\t2.5\téx\t\uD83D\uDE00x");
    pig.write(
        "f.py",
        "import re",
        "@outputSchema('s:chararray')",
        "def f(*values):",
        "    types = [type(value).__name__ for value in values]",
        "    return ' '.join(types + [str(re.search('x', text).start()) for text in values[4:]])");

    pig.run(
            pig.script(
                "REGISTER 'f.py' USING jython AS py;",
                "a = LOAD 'in' AS (i:int, l:long, f:float, d:double, s:chararray, t:chararray);",
                "z = FOREACH a GENERATE py.f(i, l, f, d, s, t); STORE z INTO 'out';"))
        .succeeded();

    assertThat(pig.rows("out")).containsExactly("int long float float unicode unicode 1 1");
  }

  /** Registers the files in order, and returns what their last function f gives. */
  private String resultOf(String... files) throws IOException {
    pig.write("in", "é");
    StringBuilder script = new StringBuilder();
    for (int i = 0; i < files.length; i++) {
      pig.write(i + ".py", files[i]);
      script.append("REGISTER '" + i + ".py' USING jython AS py;");
    }
    script.append("a = LOAD 'in' AS (s:chararray); z = FOREACH a GENERATE py.f(s);");
    pig.run(pig.script(script + "STORE z INTO 'out';")).succeeded();
    return pig.rows("out").get(0);
  }

  @Test
  @Category(Slow.class)
  public void aFileIsCompiledOnceButRunForEachInstance() throws IOException {
    String counts =
        "codes = globals().get('codes', [])\ndef f(s): return '%s %s' % (len(codes) > 3,"
            + " codes[-1] is codes[-2])\ncodes.append(f.func_code)";

    assertThat(resultOf(counts)).isEqualTo("True True");
  }

  @Test
  @Category(Slow.class)
  public void aPlainFileDoesWithoutSite() throws IOException {
    String names =
        "import re\ndef f(s): return str('qu' + 'it' in dir(globals()['__buil' + 'tins__']))";

    assertThat(resultOf(names)).isEqualTo("False");
  }

  @Test
  @Category(Slow.class)
  public void aLaterFileGetsSiteAndAnEarlierFilesDivision() throws IOException {
    assertThat(
            resultOf(
                "def g(): return 1",
                "from __future__ import division",
                "def f(s): return '%s %s' % (callable(quit), 1 / 2)"))
        .isEqualTo("True 0.5");
  }

  @Test
  @Category(Slow.class)
  public void aCustomizedSiteStillSetsTheEncoding() throws IOException {
    pig.write("sitecustomize.py", "import sys", "sys.setdefaultencoding('utf-8')");

    assertThat(resultOf("def f(s): return len(str(s))")).isEqualTo("2");
  }

  @Test
  @Category(Slow.class)
  public void patternsMatchShortAndLongTextsButOnlyTheLongAreCached() throws IOException {
    String matches =
        String.join(
            "\n",
            "import re",
            "from java.lang import Class",
            "from org.apache.commons.lang3.reflect import FieldUtils",
            "holder = Class.forName('org.python.modules.sre.SRE_STATE$CACHE').getEnumConstants()[0]",
            "def f(s):",
            "    texts = [u'\\U0001F600' + s * n for n in (3, 900)]",
            "    cache = FieldUtils.readField(holder, 'cache', True)",
            "    return str([(re.search(s + '+', t).span(), int(cache.size()))",
            "        for t in texts])");

    assertThat(resultOf(matches)).isEqualTo("[((1, 4), 0), ((1, 901), 1)]");
  }
}
