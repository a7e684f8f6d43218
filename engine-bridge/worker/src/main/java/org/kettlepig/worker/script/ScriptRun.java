package org.kettlepig.worker.script;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.pig.tools.pigscript.parser.ParseException;
import org.kettlepig.settings.Setting;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.backend.Backend;
import org.kettlepig.worker.batch.Session;
import org.kettlepig.worker.batch.Sessions;
import org.kettlepig.worker.batch.Verdict;

/** Runs the request's script. */
public final class ScriptRun {
  private ScriptRun() {}

  public static void run(Work work) throws IOException, ParseException {
    Backend backend = Backend.of(work);
    String text = SourceText.of(Objects.requireNonNull(work.request().script()), work, backend);
    Verdict verdict = new Verdict(work);
    Session session = Sessions.open(work, backend, verdict);
    List<String> parameters =
        work.settings().get(Setting.PARAMETERS).stream()
            .map(parameter -> parameter.name() + "=" + parameter.value())
            .collect(Collectors.toList());
    String script =
        session
            .getPigContext()
            .doParamSubstitution(new BufferedReader(new StringReader(text)), parameters, List.of());
    new Interpreter(script, session, new Dumps(work)).parseStopOnError();
    verdict.requireSuccess();
  }
}
