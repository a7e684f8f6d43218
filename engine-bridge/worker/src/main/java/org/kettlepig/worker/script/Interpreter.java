package org.kettlepig.worker.script;

import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.apache.pig.PigServer;
import org.apache.pig.tools.grunt.GruntParser;
import org.apache.pig.tools.pigscript.parser.ParseException;
import org.jspecify.annotations.Nullable;

/** Grunt, with DUMP in our hands. */
final class Interpreter extends GruntParser {
  private final PigServer session;
  private final Dumps dumps;

  Interpreter(String script, PigServer session, Dumps dumps) {
    super(new StringReader(script), session);
    this.session = session;
    this.dumps = dumps;
    setInteractive(false);
  }

  @Override
  protected void processDump(@Nullable String alias) throws IOException {
    try {
      // A bare exec runs the STOREs that are waiting.
      processScript(null, true, List.of(), List.of());
    } catch (ParseException e) {
      throw new IOException(e);
    }
    dumps.dump(session, alias == null || alias.equals("@") ? session.getLastRel() : alias);
  }
}
