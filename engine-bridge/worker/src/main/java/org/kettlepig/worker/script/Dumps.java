package org.kettlepig.worker.script;

import java.io.IOException;
import java.util.Iterator;
import org.apache.pig.PigServer;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.util.TupleFormat;
import org.kettlepig.events.Printed;
import org.kettlepig.worker.Work;

/** Carries out DUMP. */
final class Dumps {
  private final Work work;

  Dumps(Work work) {
    this.work = work;
  }

  void dump(PigServer session, String alias) throws IOException {
    for (Iterator<Tuple> rows = session.openIterator(alias); rows.hasNext(); ) {
      work.channel().send(Printed.of(TupleFormat.format(rows.next()), true));
    }
  }
}
