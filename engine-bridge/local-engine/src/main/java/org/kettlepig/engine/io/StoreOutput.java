package org.kettlepig.engine.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.OverwritableStoreFunc;
import org.apache.pig.ResourceSchema;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.StoreMetadata;
import org.apache.pig.backend.executionengine.ExecException;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.StoreFuncDecorator;
import org.apache.pig.impl.PigContext;
import org.apache.pig.tools.pigstats.PigStatusReporter;
import org.jspecify.annotations.Nullable;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.stage.Step;
import org.kettlepig.engine.task.Piece;
import org.kettlepig.engine.text.TextFormat;

/** A STORE, through its storer and by the protocol of its output format's committer. */
public class StoreOutput implements Output {
  private static final int STORER_FAILED = 2135;

  protected final POStore store;
  protected final LongAdder records = new LongAdder();
  private final Set<Closeable> unfinished = ConcurrentHashMap.newKeySet();
  private volatile boolean placeTaken;

  StoreOutput(POStore store) {
    this.store = store;
  }

  public static StoreOutput of(POStore store) {
    return TextFormat.of(store)
        .<StoreOutput>map(format -> new TextOutput(store, format))
        .orElseGet(() -> new StoreOutput(store));
  }

  /** A new instance of the storer, with a context that it has set up for its location. */
  final class Located {
    final StoreFuncInterface storer;
    final TaskAttemptContext context;
    final OutputFormat<?, ?> format;

    Located(Piece piece) throws IOException {
      storer =
          (StoreFuncInterface) PigContext.instantiateFuncFromSpec(store.getSFile().getFuncSpec());
      storer.setStoreFuncUDFContextSignature(store.getSignature());
      Job job = Job.getInstance(piece.context().getConfiguration());
      storer.setStoreLocation(location(), job);
      context =
          new TaskAttemptContextImpl(
              job.getConfiguration(),
              piece.context().getTaskAttemptID(),
              PigStatusReporter.getInstance());
      format = storer.getOutputFormat();
    }

    OutputCommitter committer() throws IOException {
      try {
        return format.getOutputCommitter(context);
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }

    /** Null for an output format that has no committer, which Pig allows. */
    @Nullable OutputCommitter setUpTask() throws IOException {
      OutputCommitter committer = committer();
      if (committer != null) {
        committer.setupTask(context);
      }
      return committer;
    }

    void commitTask(@Nullable OutputCommitter committer) throws IOException {
      if (committer != null && committer.needsTaskCommit(context)) {
        committer.commitTask(context);
      }
    }
  }

  public final POStore store() {
    return store;
  }

  public final String location() {
    return store.getSFile().getFileName();
  }

  public final long records() {
    return records.sum();
  }

  /** Whether something else was found at the location, which a clean-up must then leave alone. */
  public final boolean foundPlaceTaken() {
    return placeTaken;
  }

  @Override
  public final void check(Piece job) throws IOException, InterruptedException {
    Located located = new Located(job);
    placeTaken = true;
    try {
      located.format.checkOutputSpecs(located.context);
    } catch (FileAlreadyExistsException | org.apache.hadoop.mapred.FileAlreadyExistsException e) {
      if (!(located.storer instanceof OverwritableStoreFunc
          && ((OverwritableStoreFunc) located.storer).shouldOverwrite())) {
        throw e;
      }
    }
    placeTaken = false;
  }

  @Override
  public final void setUp(Piece job) throws IOException {
    Located located = new Located(job);
    OutputCommitter committer = located.committer();
    if (committer != null) {
      committer.setupJob(located.context);
    }
  }

  @Override
  public boolean isDivisible() {
    return false;
  }

  @Override
  public Stage open(Piece piece) throws IOException {
    Located located = new Located(piece);
    OutputCommitter committer = located.setUpTask();
    RecordWriter<?, ?> writer;
    try {
      writer = located.format.getRecordWriter(located.context);
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
    Closeable closer = closeOnAbort(() -> close(writer, located.context));
    located.storer.prepareToWrite(writer);
    StoreFuncDecorator storer = new StoreFuncDecorator(located.storer, store.getSignature());
    return new Stage() {
      @Override
      public boolean accept(Object[] row) throws IOException {
        try {
          storer.putNext(Rows.tuple(row));
        } catch (IOException e) {
          throw failure(e);
        }
        records.increment();
        return true;
      }

      @Override
      public void finish() throws IOException {
        closer.close();
        located.commitTask(committer);
      }
    };
  }

  private static void close(RecordWriter<?, ?> writer, TaskAttemptContext context)
      throws IOException {
    try {
      writer.close(context);
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  /** Returns the way to close it in the ordinary course. */
  final Closeable closeOnAbort(Closeable writer) {
    unfinished.add(writer);
    return () -> {
      unfinished.remove(writer);
      writer.close();
    };
  }

  final ExecException failure(IOException cause) {
    String message = "Received error from store function " + store.name() + ". " + cause;
    return Step.failure(store, new ExecException(message, STORER_FAILED, cause));
  }

  @Override
  public final void commit(Piece job) throws IOException {
    Located located = new Located(job);
    OutputCommitter committer = located.committer();
    if (committer == null) {
      return;
    }
    committer.commitJob(located.context);
    if (located.storer instanceof StoreMetadata && store.getSchema() != null) {
      ((StoreMetadata) located.storer)
          .storeSchema(
              new ResourceSchema(store.getSchema(), store.getSortInfo()),
              location(),
              Job.getInstance(located.context.getConfiguration()));
    }
  }

  @Override
  public final void abort(Piece job) throws IOException {
    for (Closeable writer : unfinished) {
      writer.close();
    }
    Located located = new Located(job);
    OutputCommitter committer = located.committer();
    if (committer != null && !placeTaken) {
      committer.abortJob(located.context, JobStatus.State.FAILED);
    }
  }
}
