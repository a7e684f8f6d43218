package org.kettlepig.worker.rows;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.pig.ExecType;
import org.apache.pig.PigServer;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Rows;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.backend.Backend;
import org.kettlepig.worker.batch.BatchStep;
import org.kettlepig.worker.batch.Session;
import org.kettlepig.worker.batch.Sessions;
import org.kettlepig.worker.batch.Verdict;
import org.kettlepig.worker.diagnosis.Diagnoses;
import org.kettlepig.worker.script.ScriptRun;
import org.kettlepig.worker.syntax.Listing;

/** The first rows of a relation, made from the first records of each of its inputs. */
public final class Preview {
  private static final Messages MESSAGES = Messages.of(Preview.class);
  private static final int ROWS = 100;
  private static final int MEGABYTES = 16;

  private Preview() {}

  public static void show(Work work) throws IOException {
    try {
      sendRows(work);
    } finally {
      // The host kills this worker, which would leave the run's folder on a cluster.
      work.journal().close(work.channel());
    }
  }

  private static void sendRows(Work work) throws IOException {
    Backend backend = Backend.of(work);
    Listing listing = new Listing();
    PigContext context =
        work.settings().get(Setting.LOCAL)
            ? new PigContext(ExecType.LOCAL, backend.properties())
            : backend.newContext();
    Sessions.start(work, context);
    List<BatchStep> steps = new ArrayList<>(List.of(new Verdict(work, listing), new Sample()));
    steps.addAll(backend.steps(context));
    Session session = new Session(context, steps);
    ScriptRun.define(work, backend, session, listing);
    Sample.configure(context.getProperties());
    try {
      session.parseAndBuild();
      work.channel().send(rowsOf(session, aliasIn(session, work.request().alias())));
    } catch (IOException e) {
      throw new Failure(Failure.within(e).orElseGet(() -> Diagnoses.of(e, work, listing)));
    }
  }

  private static String aliasIn(PigServer session, @Nullable String asked) {
    String alias = Objects.toString(asked, "").strip();
    if (!session.getAliasKeySet().contains(alias)) {
      String known =
          session.getAliasKeySet().stream()
              .filter(name -> !name.contains("-"))
              .sorted()
              .collect(joining(", "));
      throw new Failure(Diagnosis.of(MESSAGES.get("preview.unknown", alias, known)));
    }
    return alias;
  }

  private static Rows rowsOf(PigServer session, String alias) throws IOException {
    RowCollector rows = new RowCollector(alias, Columns.of(session.dumpSchema(alias)));
    Iterator<Tuple> tuples = session.openIterator(alias);
    while (rows.size() < ROWS && rows.bytes() < MEGABYTES << 20 && tuples.hasNext()) {
      rows.add(tuples.next());
    }
    return rows.rows();
  }
}
