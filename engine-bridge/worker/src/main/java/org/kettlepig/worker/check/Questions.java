package org.kettlepig.worker.check;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Finding;
import org.kettlepig.events.Finding.Severity;
import org.kettlepig.events.Printed;
import org.kettlepig.worker.Work;
import org.kettlepig.worker.backend.LazyBackend;
import org.kettlepig.worker.expansion.Script;
import org.kettlepig.worker.expansion.Visitor;
import org.kettlepig.worker.parameters.Backticks;
import org.kettlepig.worker.source.Lookup;
import org.kettlepig.worker.source.Unavailable;
import org.kettlepig.worker.syntax.GruntCommand;
import org.kettlepig.worker.syntax.Latin;
import org.kettlepig.worker.syntax.Statement;

/** The tasks that ask about a script and run none of it. */
public final class Questions {
  private Questions() {}

  /** Succeeds whatever it finds. */
  public static void check(Work work) throws IOException {
    try {
      Script script = Script.read(work.request(), new Lookup(work.request(), null));
      Check.of(work, script).withPlans().findings().forEach(work.channel()::send);
    } catch (Unavailable e) {
      work.channel().send(Finding.of(Severity.NOT_CHECKED, e.diagnosis()));
    } catch (Failure e) {
      work.channel().send(Finding.of(Severity.ERROR, e.diagnosis()));
    }
  }

  /** Works on a script with mistakes too, as far as it can be read. */
  public static void parameters(Work work) throws IOException {
    Script script = read(work);
    script.walk(new Survey(work.settings()), Backticks.NOT_RUN);
    script.usage().taken().forEach(work.channel()::send);
  }

  public static void expand(Work work) throws IOException {
    Script script = read(work);
    Check.of(work, script).requireNoError();
    script.walk(new Printer(work), Backticks.NOT_RUN);
  }

  private static Script read(Work work) {
    return Script.require(
        work.request(), new Lookup(work.request(), new LazyBackend(work)::configuration));
  }

  /** Prints each statement, with a mask for each secret. */
  private static final class Printer implements Visitor {
    private final Work work;

    Printer(Work work) {
      this.work = work;
    }

    @Override
    public void latin(Latin statement) {
      print(statement.text().shown());
    }

    @Override
    public void command(GruntCommand command) {
      print(command.shown());
    }

    @Override
    public void register(GruntCommand command, List<URI> files) {
      command(command);
    }

    @Override
    public void nested(GruntCommand command, Body body) {
      command(command);
    }

    @Override
    public void mistake(Statement statement, Diagnosis diagnosis) {
      asItIs(statement);
    }

    @Override
    public void unavailable(Statement statement, Unavailable reason) {
      asItIs(statement);
    }

    private void asItIs(Statement statement) {
      if (statement instanceof Latin) {
        latin((Latin) statement);
      } else if (statement instanceof GruntCommand) {
        command((GruntCommand) statement);
      }
    }

    private void print(String text) {
      text.lines().forEach(line -> work.channel().send(Printed.of(line)));
    }
  }
}
