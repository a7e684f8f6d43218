package org.kettlepig.request;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.EventMasker;
import org.kettlepig.events.Failure;
import org.kettlepig.events.Level;
import org.kettlepig.host.Host;
import org.kettlepig.host.NamedCluster;
import org.kettlepig.settings.Secrets;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;

/**
 * Makes the requests for one entry. Its script and its named cluster are read only for a request
 * that needs them. A wrong setting or an unreadable file is thrown as a {@link Failure}, with
 * secrets masked.
 */
public final class Requests {
  private static final Messages MESSAGES = Messages.of(Requests.class);

  private final Settings typed;
  private final Host host;
  private final WorkerLaunch launch;
  private final @Nullable ScriptInput givenInput;

  private Requests(
      Settings typed, Host host, WorkerLaunch launch, @Nullable ScriptInput givenInput) {
    this.typed = typed;
    this.host = host;
    this.launch = launch;
    this.givenInput = givenInput;
  }

  /** Resolves the settings against the host's variables as they are now. */
  public static Requests of(Settings typed, Host host) {
    Settings settings = null;
    try {
      settings = SettingsResolver.resolve(typed, host);
      File directory = workingDirectory(settings.get(Setting.WORKING_DIRECTORY), host);
      String discarded = settings.get(Setting.DISCARDED_FILE);
      if (!discarded.isEmpty()) {
        String path = Locations.localFile(discarded, directory, host).getPath();
        settings = settings.with(Setting.DISCARDED_FILE, path);
      }
      WorkerLaunch launch =
          new WorkerLaunch(
              settings.with(Setting.WORKING_DIRECTORY, directory.getPath()),
              host.installation().extraJars().toString(),
              // The log file is kept at Detailed, whatever the host shows.
              host.logLevel() == Level.DEBUG ? Level.DEBUG : Level.DETAILED);
      return new Requests(typed, host, launch, null);
    } catch (Failure e) {
      throw masked(e, settings);
    }
  }

  public Requests withTimeout(long seconds) {
    return new Requests(typed, host, launch.withTimeout(seconds), givenInput);
  }

  /** Every request but a run will carry this input, and the script is not read again. */
  public Requests withInput(ScriptInput input) {
    return new Requests(typed, host, launch, input);
  }

  public Request.Run run() {
    return Request.Run.of(
        launch,
        readInput(/* forRun= */ true),
        cluster(),
        HostFiles.of(settings(), directory(), host));
  }

  /** Also fails if the named cluster cannot be read, as a run would. */
  public Request.Check check() {
    ScriptInput input = input();
    cluster();
    return Request.Check.of(launch, input, /* draft= */ false);
  }

  public Request.Check checkDraft() {
    return Request.Check.of(launch, input(), /* draft= */ true);
  }

  public Request.ListFields listFields() {
    return Request.ListFields.of(launch, input());
  }

  public Request.ListFolder listFolder(URI folder) {
    return Request.ListFolder.of(launch, cluster(), folder);
  }

  public Request.ListParameters listParameters() {
    return Request.ListParameters.of(launch, input(), cluster());
  }

  public Request.ListFiles listFiles() {
    return Request.ListFiles.of(launch, input());
  }

  public Request.Expand expand() {
    return Request.Expand.of(launch, input(), cluster());
  }

  public Request.Plan plan() {
    return Request.Plan.of(launch, input());
  }

  public Request.Preview preview(String alias) {
    return Request.Preview.of(launch, input(), cluster(), alias);
  }

  public Request.Doctor doctor() {
    return Request.Doctor.of(launch, cluster());
  }

  public WorkerLaunch launch() {
    return launch;
  }

  /**
   * The settings with variables resolved, rules checked, blanks replaced by defaults and the
   * working directory absolute.
   */
  public Settings settings() {
    return launch.settings();
  }

  /** The input of every request but a run. */
  public ScriptInput input() {
    return givenInput == null ? readInput(/* forRun= */ false) : givenInput;
  }

  public ClusterAccess cluster() {
    try {
      WebHcatSettings.requireUsable(settings());
      return cluster(settings(), host);
    } catch (Failure e) {
      throw masked(e, settings());
    }
  }

  /** For settings whose variables are resolved. */
  public static ClusterAccess cluster(Settings settings, Host host) {
    return new ClusterAccess(settings, namedCluster(settings.get(Setting.CLUSTER_NAME), host));
  }

  private ScriptInput readInput(boolean forRun) {
    Settings settings = settings();
    try {
      SourceFinder sources =
          new SourceFinder(host, directory(), settings.get(Setting.SCRIPT_ENCODING));
      return ScriptInput.builder()
          .entryName(host.name())
          .settings(settings)
          .script(script(settings, sources, host))
          .parameterFiles(
              settings.get(Setting.PARAMETER_FILES).stream().map(sources::at).collect(toList()))
          .variables(settings.get(Setting.PARAMETERS_FROM_VARIABLES) ? host.variables() : Map.of())
          .valueParts(SettingsResolver.valueParts(typed, host))
          .extraJarFolder(launch.extraJarFolder())
          .exportedFiles(
              ExportUnpacker.unpack(settings.get(Setting.EXPORTED_FILES), directory(), host))
          .serverFolder(ServerFolder.of(directory(), host))
          .isForRun(forRun)
          .build();
    } catch (Failure e) {
      throw masked(e, settings);
    }
  }

  private File directory() {
    return new File(settings().get(Setting.WORKING_DIRECTORY));
  }

  private static Failure masked(Failure failure, @Nullable Settings resolved) {
    Secrets known = resolved == null ? Secrets.IN_URLS : Secrets.of(resolved);
    return new Failure(new EventMasker(known).of(failure.diagnosis()));
  }

  private static File workingDirectory(String setting, Host host) {
    // The folder of a job that runs from its export is inside a zip, where no process can work.
    String zip = ServerFolder.zipOf(setting);
    String location = zip.isEmpty() ? setting : zip.substring(0, zip.lastIndexOf('/') + 1);
    File directory = Locations.localFile(location, new File("").getAbsoluteFile(), host);
    if (!directory.isDirectory()) {
      throw new Failure(Diagnosis.of(MESSAGES.get("workingDirectory.missing", directory)));
    }
    return directory;
  }

  /** A script typed into the entry is used instead of the file. */
  private static Source script(Settings settings, SourceFinder sources, Host host) {
    if (!settings.get(Setting.SCRIPT_TEXT).isBlank()) {
      return Source.of(host.name(), null, settings.get(Setting.SCRIPT_TEXT));
    }
    if (settings.get(Setting.SCRIPT_FILE).isEmpty()) {
      throw new Failure(MESSAGES, "script.none");
    }
    return sources.at(settings.get(Setting.SCRIPT_FILE));
  }

  private static @Nullable NamedCluster namedCluster(String name, Host host) {
    try {
      return name.isEmpty()
          ? null
          : host.namedCluster(name).map(cluster -> resolved(cluster, host)).orElse(null);
    } catch (IOException e) {
      throw new Failure(Diagnosis.of(MESSAGES.get("cluster.unreadable", name, e.getMessage())), e);
    }
  }

  private static NamedCluster resolved(NamedCluster cluster, Host host) {
    return cluster.mapAttributes(
        value -> Variables.resolve(value, host, Setting.CLUSTER_NAME.label()));
  }
}
