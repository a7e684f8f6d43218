package org.kettlepig.worker.backend.webhcat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.pig.PigConfiguration;
import org.apache.pig.impl.PigContext;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Level;
import org.kettlepig.events.Printed;
import org.kettlepig.events.Warning;
import org.kettlepig.request.ScriptInput;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.settings.StartupProperties;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.backend.webhcat.server.RemoteFolder;
import org.kettlepig.worker.backend.webhcat.server.RemotePig;
import org.kettlepig.worker.backend.webhcat.server.ServerAccess;
import org.kettlepig.worker.backend.webhcat.server.WebHdfsFiles;
import org.kettlepig.worker.language.source.SourceText;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.language.syntax.LatinStatement;
import org.kettlepig.worker.language.syntax.Statement;
import org.kettlepig.worker.runtime.EventChannel;
import org.kettlepig.worker.runtime.journal.Journal;
import org.kettlepig.worker.spi.StagedPaths;

/**
 * Turns a batch into Pig's command line, sends its files, runs it, and fetches what Pig printed.
 */
final class PigSubmitter {
  private static final Messages MESSAGES = WebHcatBackend.MESSAGES;

  private static final String UPLOADS = "files/";

  /** Without WebHDFS the script is one argument of a process, which Linux limits to 128 kB. */
  private static final int LONGEST_ARGUMENT = 100_000;

  /** These concern this machine, and would break the cluster's Pig or mean nothing to it. */
  private static final Pattern LOCAL_PROPERTY =
      Pattern.compile(
          "kettlepig\\..*|java\\.security\\.krb5\\..*|hadoop\\.security\\.krb5\\..*|"
              + Pattern.quote(StartupProperties.DEFAULT_STATEMENTS));

  private final ScriptInput input;
  private final Settings settings;
  private final Configuration configuration;
  private final @Nullable WebHdfsFiles files;
  private final SentFiles sent;
  private final Journal journal;
  private final EventChannel channel;
  private @Nullable Path folder;
  private int jobs;

  PigSubmitter(
      ScriptInput input,
      Configuration configuration,
      @Nullable WebHdfsFiles files,
      SentFiles sent,
      Journal journal,
      EventChannel channel) {
    this.input = input;
    this.settings = input.settings();
    this.configuration = configuration;
    this.files = files;
    this.sent = sent;
    this.journal = journal;
    this.channel = channel;
  }

  /** Throws, before the first job, what a later one would. */
  void requireSendable(List<RemoteBatch> batches) {
    properties().forEach(row -> SentScript.requireSameFileSystem(row.name(), null));
    for (RemoteBatch batch : batches) {
      if (batch.localCommand() == null) {
        SentScript text = compose(batch, Map.of());
        if (files == null && text.firstSecret() != null) {
          throw WebHcatBackend.refusal("secret", text.firstSecret(), Setting.WEBHDFS_URL.label());
        }
        if (text.firstSecret() != null && !ServerAccess.webHdfsUrl(settings).startsWith("https:")) {
          throw WebHcatBackend.refusal(
              "plainSecret", text.firstSecret(), Setting.WEBHDFS_URL.label());
        }
        if (files == null && text.asArgument().length() > LONGEST_ARGUMENT) {
          throw WebHcatBackend.refusal("tooLong", null, Setting.WEBHDFS_URL.label());
        }
      }
    }
  }

  /** The map has the staged path for each string of a LOAD or STORE that gets one. */
  SentScript compose(RemoteBatch batch, Map<Tree, String> staged) {
    SentScript text = new SentScript();
    Statement first = batch.statements().get(0);
    String jobName = "PigLatin:" + input.entryName().replaceAll("['\\\\\\r\\n]", " ");
    if (properties().noneMatch(row -> row.name().equals(PigContext.JOB_NAME))) {
      text.addSet(first, "job.name", jobName, false);
    }
    // Any user of WebHCat can read a job's arguments.
    properties()
        .filter(NamedValue::secret)
        .forEach(row -> text.addSet(first, row.name(), row.value(), true));
    sent.extraJars().forEach(jar -> text.addCommand(first, "register", List.of(jar)));
    Map<Tree, String> newValues = new HashMap<>(sent.shipped());
    newValues.putAll(staged);
    for (Statement statement : batch.statements()) {
      if (statement instanceof LatinStatement) {
        text.add((LatinStatement) statement, newValues);
      } else if (((GruntCommand) statement).command() == CommandType.REGISTER) {
        register((GruntCommand) statement, text);
      } else {
        text.add((GruntCommand) statement);
      }
    }
    return text;
  }

  private void register(GruntCommand command, SentScript text) {
    for (String file : sent.registeredBy(command)) {
      List<String> arguments = new ArrayList<>(command.arguments());
      arguments.set(0, file);
      text.addCommand(command, "register", arguments);
    }
    text.noteSecret(command.words().get(0).has(SourceText.SECRET), command);
  }

  /** Returns Pig's exit value. The log gets what Pig wrote to its standard error. */
  int run(SentScript text, RemoteLog log) throws IOException {
    List<NamedValue> form = new ArrayList<>();
    arguments(text).forEach(argument -> form.add(NamedValue.of("arg", argument)));
    if (text.usesHCatalog()) {
      form.add(NamedValue.of("usehcatalog", "true"));
    }
    RemotePig pig = new RemotePig(configuration, journal, channel);
    if (files == null) {
      form.add(NamedValue.of("execute", text.asArgument()));
      return pig.run(form, null);
    }
    Path own = uploadFiles(files);
    Path status = new Path(own, "job-" + ++jobs);
    Path script = new Path(status, SentFiles.SCRIPT);
    files.upload(script, BodyPublishers.ofString(text.asFile()));
    form.add(NamedValue.of("file", uriOf(script)));
    form.add(NamedValue.of("statusdir", uriOf(status)));
    if (!sent.names().isEmpty()) {
      Stream<Path> paths =
          sent.names().values().stream().map(name -> new Path(own, UPLOADS + name));
      form.add(NamedValue.of("files", paths.map(PigSubmitter::uriOf).collect(joining(","))));
    }
    int exitValue = pig.run(form, new Path(status, "exit"));
    fetch(files, new Path(status, "stdout"), line -> channel.send(Printed.of(line)));
    if (fetch(files, new Path(status, "stderr"), log.andThen(this::relay))) {
      log.markComplete();
    }
    return exitValue;
  }

  private Path uploadFiles(WebHdfsFiles to) throws IOException {
    if (folder == null) {
      folder = RemoteFolder.create(to, journal);
      for (Map.Entry<File, String> file : sent.names().entrySet()) {
        channel.log(Level.DETAILED, MESSAGES.get("sending", file.getKey()));
        to.upload(
            new Path(folder, UPLOADS + file.getValue()),
            BodyPublishers.ofFile(file.getKey().toPath()));
      }
    }
    return folder;
  }

  /** With no scheme, so that WebHCat finds it only if WebHDFS serves the same file system. */
  private static String uriOf(Path path) {
    return path.toUri().getRawPath();
  }

  /** Pig takes properties only before its other options. */
  private List<String> arguments(SentScript text) {
    Map<String, String> properties = new LinkedHashMap<>();
    if (!settings.isDefault(Setting.QUEUE)) {
      properties.put(MRJobConfig.QUEUE_NAME, settings.get(Setting.QUEUE));
      properties.put("tez.queue.name", settings.get(Setting.QUEUE));
    }
    if (!settings.isDefault(Setting.HIVE_METASTORE)) {
      properties.put("hive.metastore.uris", settings.get(Setting.HIVE_METASTORE));
    }
    properties()
        .filter(row -> !row.secret())
        .forEach(row -> properties.put(row.name(), row.value()));
    if (!settings.isDefault(Setting.MAX_DISCARDED)) {
      // Pig logs no counts for a DUMP that it runs without a job.
      properties.put(PigConfiguration.PIG_OPT_FETCH, "false");
    }
    if (text.firstSecret() != null || text.hasCredentialsInUrls()) {
      // Pig would copy the script into each job's configuration.
      properties.put("pig.script.info.enabled", "false");
      properties.put("pig.script.max.size", "0");
    }
    for (String name : text.secretProperties()) {
      properties.merge(MRJobConfig.MR_JOB_REDACTED_PROPERTIES, name, (a, b) -> a + "," + b);
    }
    List<String> arguments = new ArrayList<>();
    properties.forEach((name, value) -> arguments.add("-D" + name + "=" + value));
    if (text.usesHCatalog()) {
      arguments.add("-useHCatalog");
    }
    if (!settings.get(Setting.ENGINE).equals("auto")) {
      arguments.addAll(List.of("-x", settings.get(Setting.ENGINE)));
    }
    if (!settings.get(Setting.CONTINUE_ON_FAILURE)) {
      arguments.add("-stop_on_failure");
    }
    // Otherwise the causes go only to a file that is removed with the launcher.
    arguments.add("-verbose");
    return arguments;
  }

  private Stream<NamedValue> properties() {
    return settings.get(Setting.PROPERTIES).stream()
        .filter(row -> !LOCAL_PROPERTY.matcher(row.name()).matches());
  }

  /** Returns whether the whole file was read. The result does not depend on that. */
  private boolean fetch(WebHdfsFiles from, Path file, Consumer<String> lines) {
    try (BufferedReader in = new BufferedReader(new InputStreamReader(from.open(file), UTF_8))) {
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        lines.accept(line);
      }
      return true;
    } catch (IOException e) {
      channel.send(Warning.of(MESSAGES.get("unfetched", file.getName(), e.getMessage())));
      return false;
    }
  }

  private void relay(String line) {
    channel.log(Level.DETAILED, StagedPaths.unstaged(line));
  }
}
