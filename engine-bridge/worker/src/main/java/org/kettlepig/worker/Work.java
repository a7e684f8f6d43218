package org.kettlepig.worker;

import org.kettlepig.launch.RunFolder;
import org.kettlepig.request.Request;
import org.kettlepig.settings.Settings;
import org.kettlepig.worker.channel.Channel;
import org.kettlepig.worker.channel.LogBridge;
import org.kettlepig.worker.journal.Journal;
import org.kettlepig.worker.reuse.Traces;

/** A request, with the means to carry it out. */
public final class Work {
  private final Request request;
  private final Channel channel;
  private final LogBridge log;
  private final Journal journal;
  private final RunFolder folder;
  private final Traces traces = new Traces();

  Work(Request request, Channel channel, LogBridge log, Journal journal, RunFolder folder) {
    this.request = request;
    this.channel = channel;
    this.log = log;
    this.journal = journal;
    this.folder = folder;
  }

  public Request request() {
    return request;
  }

  public Settings settings() {
    return request.settings();
  }

  public Channel channel() {
    return channel;
  }

  public LogBridge log() {
    return log;
  }

  public Journal journal() {
    return journal;
  }

  public Traces traces() {
    return traces;
  }

  public RunFolder folder() {
    return folder;
  }
}
