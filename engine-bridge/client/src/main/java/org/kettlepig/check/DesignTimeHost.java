package org.kettlepig.check;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.kettlepig.events.Level;
import org.kettlepig.host.Host;
import org.kettlepig.host.Installation;
import org.kettlepig.request.Variables;

/** A host before its job has started, when a variable without a value may yet get one. */
final class DesignTimeHost implements Host {

  private final Host host;
  private final Set<String> missed = new LinkedHashSet<>();

  DesignTimeHost(Host host) {
    this.host = host;
  }

  /** The references in the text that have no value now. */
  List<String> unknownIn(String text) {
    missed.clear();
    Variables.resolve(text, this, "");
    return List.copyOf(missed);
  }

  @Override
  public String expand(String reference) {
    String value = host.expand(reference);
    if (value == null || value.contains(Variables.UNKNOWN)) {
      missed.add(reference);
    }
    return Objects.requireNonNullElse(value, Variables.UNKNOWN);
  }

  @Override
  public String name() {
    return host.name();
  }

  @Override
  public Installation installation() {
    return host.installation();
  }

  @Override
  public Map<String, String> variables() {
    return host.variables();
  }

  @Override
  public InputStream open(String location) throws IOException {
    return host.open(location);
  }

  @Override
  public URI locate(String location) throws IOException {
    return host.locate(location);
  }

  @Override
  public Level logLevel() {
    return host.logLevel();
  }

  @Override
  public void log(Level level, String line) {
    host.log(level, line);
  }

  @Override
  public boolean isStopped() {
    return host.isStopped();
  }
}
