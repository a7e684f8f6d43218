package org.kettlepig.engine.format;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.avro.file.SeekableInput;
import org.apache.hadoop.fs.FSDataInputStream;

/** Avro looks for the first block of a range byte by byte, which is slow on Hadoop's streams. */
final class BufferedAvroInput implements SeekableInput {
  private final FSDataInputStream file;
  private final long length;
  private InputStream buffered;
  private long position;

  BufferedAvroInput(FSDataInputStream file, long length) {
    this.file = file;
    this.length = length;
    buffered = new BufferedInputStream(file);
  }

  @Override
  public void seek(long newPosition) throws IOException {
    file.seek(newPosition);
    buffered = new BufferedInputStream(file);
    position = newPosition;
  }

  @Override
  public long tell() {
    return position;
  }

  @Override
  public long length() {
    return length;
  }

  @Override
  public int read(byte[] bytes, int offset, int count) throws IOException {
    int read = buffered.read(bytes, offset, count);
    position += Math.max(0, read);
    return read;
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
