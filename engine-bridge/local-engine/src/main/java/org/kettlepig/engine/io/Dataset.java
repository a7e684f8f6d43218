package org.kettlepig.engine.io;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;
import org.kettlepig.engine.memory.Block;
import org.kettlepig.engine.memory.Budget;
import org.kettlepig.engine.memory.ByteSink;
import org.kettlepig.engine.memory.Spool;
import org.kettlepig.engine.row.Decoder;
import org.kettlepig.engine.row.Encoder;
import org.kettlepig.engine.row.Rows;
import org.kettlepig.engine.row.Workspace;
import org.kettlepig.engine.stage.Stage;
import org.kettlepig.engine.task.Piece;

/** Rows that one job leaves for another, where Pig would write a temporary file. */
public final class Dataset implements Output, Split, Closeable {
  private final Spool spool;
  private final Map<Integer, List<Block>> pieces = new ConcurrentSkipListMap<>();

  public Dataset(Budget budget) {
    spool = new Spool(budget);
  }

  @Override
  public boolean isDivisible() {
    return true;
  }

  @Override
  public Stage open(Piece piece) {
    List<Block> blocks = new ArrayList<>();
    pieces.put(piece.number(), blocks);
    ByteSink out = new ByteSink(1024);
    Encoder encoder = piece.workspace().encoder(out);
    int blockBytes = piece.workspace().budget().blockBytes();
    return new Stage() {
      @Override
      public boolean accept(Object[] row) throws IOException {
        encoder.row(row);
        if (out.size() >= blockBytes) {
          blocks.add(spool.keep(out));
        }
        return true;
      }

      @Override
      public void finish() throws IOException {
        if (out.size() > 0) {
          blocks.add(spool.keep(out));
        }
      }
    };
  }

  private List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    pieces.values().forEach(blocks::addAll);
    return blocks;
  }

  @Override
  public long length() {
    return blocks().stream().mapToLong(Block::length).sum();
  }

  @Override
  public PigSplit pigSplit() {
    return new PigSplit(new InputSplit[0], 0, List.of(), 0);
  }

  @Override
  public List<Reader> divide(long bytes) {
    List<Reader> readers = new ArrayList<>();
    for (List<Block> share : Shares.of(blocks(), Block::length, bytes)) {
      readers.add((piece, pipeline) -> push(share, piece, pipeline.build(null)));
    }
    return readers;
  }

  /** Pushes every row into the stage, for as long as it wants them. */
  public void readAll(Piece piece, Stage stage) throws IOException {
    push(blocks(), piece, stage);
  }

  private static long push(List<Block> blocks, Piece piece, Stage stage) throws IOException {
    Decoder decoder = piece.workspace().decoder();
    long rows = 0;
    boolean wanted = true;
    for (int i = 0; wanted && i < blocks.size(); i++) {
      piece.checkWanted();
      decoder.at(blocks.get(i).read(), 0);
      for (int end = blocks.get(i).length(); wanted && decoder.position() < end; rows++) {
        wanted = stage.accept(decoder.row());
      }
    }
    stage.finish();
    return rows;
  }

  /** The first rows, up to so many. */
  public List<Tuple> head(int count, Workspace workspace) throws IOException {
    List<Tuple> rows = new ArrayList<>();
    for (Iterator<Block> blocks = blocks().iterator(); rows.size() < count && blocks.hasNext(); ) {
      Block block = blocks.next();
      Decoder decoder = workspace.decoder().at(block.read(), 0);
      while (rows.size() < count && decoder.position() < block.length()) {
        rows.add(Rows.tuple(decoder.row()));
      }
    }
    return rows;
  }

  public long spilledBytes() {
    return spool.spilledBytes();
  }

  @Override
  public void close() throws IOException {
    pieces.clear();
    spool.close();
  }
}
