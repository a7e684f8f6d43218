package org.kettlepig.worker.pigcompat;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.pig.ExecType;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.FileLocalizer;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.parser.QueryParserUtils;
import org.junit.Test;

public class DefaultsHidingClassLoaderTest {
  @Test
  public void pigsPlannerDoesNotReadHadoopsDefaultsButOtherCallersDo() throws Exception {
    PigContext context = new PigContext(ExecType.LOCAL, new Properties());
    context.getProperties().setProperty("fs.defaultFS", "file:///");
    // Hadoop reads them once when it starts.
    FileLocalizer.fetchFile(context.getProperties(), "pom.xml");
    List<String> requested = new ArrayList<>();
    ClassLoader original = Thread.currentThread().getContextClassLoader();
    Thread.currentThread()
        .setContextClassLoader(
            new ClassLoader(original) {
              @Override
              public URL getResource(String name) {
                requested.add(name);
                return super.getResource(name);
              }
            });
    try {
      DefaultsHidingClassLoader.hideFromPigsPlanner();
      Method planner =
          QueryParserUtils.class.getDeclaredMethod(
              "setHdfsServers", String.class, PigContext.class);
      planner.setAccessible(true);
      planner.invoke(null, "file:///in", context);
      Utils.getSchemaFromString("a:int");
      FileLocalizer.fetchFile(context.getProperties(), "pom.xml");

      assertThat(requested).contains("core-site.xml").doesNotContain("core-default.xml");
      assertThat(Thread.currentThread().getContextClassLoader().getResource("core-default.xml"))
          .isNotNull();
    } finally {
      Thread.currentThread().setContextClassLoader(original);
    }
  }
}
