package org.kettlepig.engine.io;

import java.io.IOException;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Piece;

/** Where one of a job's stores writes. The calls come in the order in which they stand here. */
public interface Output {
  /** Throws if the place is taken. */
  default void check(Piece job) throws IOException, InterruptedException {}

  default void setUp(Piece job) throws IOException, InterruptedException {}

  /** Whether a task's rows may come from several pieces. */
  boolean isDivisible();

  Stage open(Piece piece) throws IOException;

  default void commit(Piece job) throws IOException, InterruptedException {}

  /** In place of the commit. */
  default void abort(Piece job) throws IOException, InterruptedException {}
}
