package org.kettlepig.engine.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.GzipCodec;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.apache.pig.backend.hadoop.executionengine.physicalLayer.relationalOperators.POStore;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Piece;
import org.kettlepig.engine.text.LinePrinter;
import org.kettlepig.engine.text.TextFormat;

/** A STORE with PigStorage. Threads print their shares at once; the file gets them in order. */
final class TextOutput extends StoreOutput {
  private final TextFormat format;
  private final Map<Integer, PartFile> parts = new HashMap<>();

  TextOutput(POStore store, TextFormat format) {
    super(store);
    this.format = format;
  }

  @Override
  public boolean isDivisible() {
    return true;
  }

  @Override
  public Stage open(Piece piece) throws IOException {
    PartFile file = partFile(piece);
    int share = piece.share();
    LinePrinter printer =
        new LinePrinter(
            format.delimiter(),
            piece.workspace().budget().blockBytes(),
            text -> file.write(share, text));
    return new Stage() {
      private long printed;

      @Override
      public boolean accept(Object[] row) throws IOException {
        try {
          printer.print(row);
        } catch (IOException e) {
          throw failure(e);
        }
        printed++;
        return true;
      }

      @Override
      public void finish() throws IOException {
        printer.flush();
        records.add(printed);
        file.finish(share);
      }
    };
  }

  private synchronized PartFile partFile(Piece piece) throws IOException {
    PartFile file = parts.get(piece.task());
    if (file == null) {
      Located located = new Located(piece);
      OutputCommitter committer = located.setUpTask();
      OutputStream out = create(located);
      Closeable closer = closeOnAbort(out);
      file =
          new PartFile(
              out,
              piece.shares(),
              piece.workspace().budget(),
              () -> {
                closer.close();
                located.commitTask(committer);
              });
      closeOnAbort(file);
      parts.put(piece.task(), file);
    }
    return file;
  }

  private static OutputStream create(Located located) throws IOException {
    TaskAttemptContext context = located.context;
    CompressionCodec codec = null;
    if (FileOutputFormat.getCompressOutput(context)) {
      codec =
          ReflectionUtils.newInstance(
              FileOutputFormat.getOutputCompressorClass(context, GzipCodec.class),
              context.getConfiguration());
    }
    Path path =
        ((FileOutputFormat<?, ?>) located.format)
            .getDefaultWorkFile(context, codec == null ? "" : codec.getDefaultExtension());
    OutputStream file = path.getFileSystem(context.getConfiguration()).create(path, false);
    return codec == null ? file : codec.createOutputStream(file);
  }
}
