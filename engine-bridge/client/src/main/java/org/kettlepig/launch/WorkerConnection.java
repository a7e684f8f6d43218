package org.kettlepig.launch;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamException;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The link between a host and its worker: serialised requests one way, events the other.
 *
 * <p>It is a loopback socket, so nothing that a script prints can pass for an event. The worker
 * learns the port and a one-time key from its standard input, never from its command line. The end
 * of the host's stream, whether by a stop or by death, tells the worker to end.
 */
public final class WorkerConnection implements Closeable {
  private static final int KEY_LENGTH = 32;
  private static final int BATCH = 64;
  private static final ObjectInputFilter OWN_CLASSES =
      ObjectInputFilter.Config.createFilter(
          "org.kettlepig.**;java.lang.*;java.util.*;java.time.*;java.math.*;java.net.URI;"
              // A question that is written as a lambda.
              + "java.lang.invoke.SerializedLambda;"
              // What a sender writes in place of a message that it cannot serialise.
              + "java.io.NotSerializableException;java.io.ObjectStreamException;java.io.IOException;!*");

  private final Socket socket;
  private final ObjectOutputStream out;
  private final ObjectInputStream in;
  private int unflushed;
  private boolean ended;
  private @Nullable Class<?> refused;

  private WorkerConnection(Socket socket) throws IOException {
    this.socket = socket;
    socket.setSoTimeout(0);
    socket.setTcpNoDelay(true);
    out = new ObjectOutputStream(new BufferedOutputStream(socket.getOutputStream()));
    out.flush();
    in = new ObjectInputStream(new BufferedInputStream(new Incoming(socket.getInputStream())));
    in.setObjectInputFilter(this::check);
  }

  /** Remembers a refused class, which Java's own exception does not name. */
  private ObjectInputFilter.Status check(ObjectInputFilter.FilterInfo object) {
    ObjectInputFilter.Status status = OWN_CLASSES.checkInput(object);
    if (status == ObjectInputFilter.Status.REJECTED) {
      refused = object.serialClass();
    }
    return status;
  }

  /** Opens the worker's end, with the address and the key from its standard input. */
  public static WorkerConnection connect(InputStream workerInput) throws IOException {
    DataInputStream data = new DataInputStream(workerInput);
    InetAddress address = InetAddress.getByName(data.readUTF());
    int port = data.readInt();
    byte[] key = data.readNBytes(KEY_LENGTH);
    Socket socket = new Socket(Proxy.NO_PROXY);
    socket.connect(new InetSocketAddress(address, port));
    socket.getOutputStream().write(key);
    return new WorkerConnection(socket);
  }

  /** The host's end. Waits until the worker connects or the server is closed. */
  static WorkerConnection accept(ServerSocket server, OutputStream workerInput) throws IOException {
    byte[] key = new byte[KEY_LENGTH];
    new SecureRandom().nextBytes(key);
    try (DataOutputStream data = new DataOutputStream(workerInput)) {
      data.writeUTF(server.getInetAddress().getHostAddress());
      data.writeInt(server.getLocalPort());
      data.write(key);
    }
    while (true) {
      Socket socket = server.accept();
      if (sendsKey(socket, key)) {
        return new WorkerConnection(socket);
      }
      socket.close();
    }
  }

  private static boolean sendsKey(Socket socket, byte[] key) {
    try {
      socket.setSoTimeout(10_000);
      return MessageDigest.isEqual(key, socket.getInputStream().readNBytes(KEY_LENGTH));
    } catch (IOException e) {
      return false;
    }
  }

  /** Java is slow to serialise a class for the first time. This does it while a worker starts. */
  static void prepareToSend(Serializable message) {
    try (ObjectOutputStream nowhere = new ObjectOutputStream(OutputStream.nullOutputStream())) {
      nowhere.writeObject(message);
    } catch (IOException notSerialisable) {
      // Sending it will report that.
    }
  }

  public synchronized void send(Serializable message) throws IOException {
    write(message);
    unflushed++;
    flush();
  }

  /** Sends by the next {@link #flush} at the latest: several times faster for many small ones. */
  public synchronized void sendSoon(Serializable message) throws IOException {
    write(message);
    if (++unflushed == BATCH) {
      flush();
    }
  }

  private void write(Serializable message) throws IOException {
    try {
      out.writeObject(message);
    } catch (ObjectStreamException e) {
      // The stream holds this exception now, and the receiver reports it.
      out.flush();
    }
  }

  public synchronized void flush() throws IOException {
    if (unflushed > 0) {
      // Otherwise both ends remember every object ever sent.
      out.reset();
      out.flush();
      unflushed = 0;
    }
  }

  /**
   * Waits for the next message. One thread at a time may call this.
   *
   * @throws UnreadableMessageException unless the failure is that the other side's stream has ended
   */
  public <T> T receive(Class<T> type) throws IOException {
    try {
      return type.cast(Objects.requireNonNull(in.readObject()));
    } catch (IOException
        | ClassNotFoundException
        | RuntimeException
        | LinkageError
        | VirtualMachineError e) {
      if (ended) {
        throw new IOException(e);
      }
      throw new UnreadableMessageException(
          refused == null ? e.toString() : e + ": " + refused.getName(), e);
    }
  }

  /** Reads to the end of the other side's stream, so that it never waits to send. */
  void discardRest() throws IOException {
    socket.getInputStream().transferTo(OutputStream.nullOutputStream());
  }

  /** Ends this side's stream, and leaves the other side's readable. */
  void finishSending() throws IOException {
    socket.shutdownOutput();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }

  /** Notes the stream's end, since a message that is cut off can cause any exception. */
  private final class Incoming extends FilterInputStream {
    Incoming(InputStream source) {
      super(source);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
      // Stays true if the read throws.
      ended = true;
      int count = super.read(bytes, offset, length);
      ended = count < 0;
      return count;
    }
  }
}
