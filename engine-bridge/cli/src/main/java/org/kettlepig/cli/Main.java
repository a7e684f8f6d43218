package org.kettlepig.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.kettlepig.events.Failure;
import org.kettlepig.host.Installation;
import org.kettlepig.launch.ClassArchive;
import org.kettlepig.run.IdleWorkers;
import org.kettlepig.settings.Secrets;
import org.kettlepig.text.Messages;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code bin/kettle-pig}. */
public final class Main {
  static final int SUCCEEDED = 0;
  static final int FAILED = 1;
  static final int MISUSED = 2;

  private static final Messages MESSAGES = Messages.of(Main.class);

  /** Long enough for a worker to kill its applications on a cluster. */
  private static final int STOP_SECONDS = 30;

  private Main() {}

  public static void main(String[] arguments) {
    // No option has such a type, and picocli would load their classes.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    // Otherwise it searches every jar for Groovy.
    System.setProperty("picocli.disable.closures", "true");
    Installation installation = Installation.at(Path.of(System.getProperty("kettlepig.home")));
    // The worker of what is probably a local run can start while the arguments are parsed.
    CompletableFuture<Void> earlyWorker =
        List.of(arguments).contains("local")
            ? IdleWorkers.startAhead(installation)
            : CompletableFuture.completedFuture(null);
    Terminal terminal = Terminal.ofThisProcess();
    CountDownLatch done = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(terminal, done)));
    int code;
    try {
      code =
          run(List.of(arguments), new ProcessEnvironment(terminal, installation, System.getenv()));
    } finally {
      done.countDown();
    }
    earlyWorker.join();
    String archive = System.getProperty("kettlepig.archive");
    if (archive != null) {
      List<String> words = ArgumentNormalizer.withCommand(List.of(arguments));
      ClassArchive.makeForThisJvm(
          Path.of(archive),
          Path.of(System.getProperty("kettlepig.loaded")),
          code == SUCCEEDED
              && words.size() > 1
              && words.get(0).equals("run")
              && !words.get(1).matches("-+h.*"));
    }
    System.exit(code);
  }

  /**
   * On a signal, gives the run time to clean up and to write its log and report, as a stopped job
   * does.
   */
  private static void stop(Terminal terminal, CountDownLatch done) {
    terminal.stop();
    try {
      done.await(STOP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  static int run(List<String> arguments, ProcessEnvironment shell) {
    int code = dispatch(ArgumentNormalizer.withCommand(arguments), shell);
    return shell.terminal().finish() ? code : FAILED;
  }

  private static int dispatch(List<String> arguments, ProcessEnvironment shell) {
    Map<String, Command> commands = new LinkedHashMap<>();
    commands.put("run", new RunCommand(shell));
    commands.put("check", new CheckCommand(shell));
    commands.put("test", new TestCommand(shell));
    commands.put("compare", new CompareCommand(shell));
    commands.put("doctor", new DoctorCommand(shell));
    if (!arguments.isEmpty() && commands.containsKey(arguments.get(0))) {
      // Declaring the options of the others would only slow the start.
      commands.keySet().retainAll(arguments.subList(0, 1));
    }
    CommandLine parser = parser(commands);
    Terminal terminal = shell.terminal();
    try {
      ParseResult top = parser.parseArgs(ArgumentNormalizer.normalise(arguments, parser));
      ParseResult given = top.hasSubcommand() ? top.subcommand() : top;
      if (given.isVersionHelpRequested()) {
        terminal.print(ResourceBundle.getBundle("org.kettlepig.cli.version").getString("version"));
        return SUCCEEDED;
      }
      String usage = given.isUsageHelpRequested() || !top.hasSubcommand() ? usage(given) : null;
      if (usage == null) {
        return Objects.requireNonNull(commands.get(given.commandSpec().name())).execute(given);
      }
      if (given.isUsageHelpRequested()) {
        terminal.print(usage);
        return SUCCEEDED;
      }
      terminal.log(usage);
      return MISUSED;
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      terminal.log(Secrets.IN_URLS.mask(MESSAGES.get("misused", e.getMessage(), command)));
      return MISUSED;
    } catch (Failure e) {
      terminal.log(e.diagnosis().describe().strip());
      return FAILED;
    }
  }

  private static String usage(ParseResult given) {
    OptionSpecs.groupSections(given.commandSpec());
    // The help is to show -p NAME=VALUE, not -p=NAME=VALUE.
    CommandLine command = given.commandSpec().commandLine().setSeparator(" ");
    return command.getUsageMessage(CommandLine.Help.Ansi.OFF).strip();
  }

  static CommandLine parser(Map<String, Command> commands) {
    CommandLine parser = new CommandLine(OptionSpecs.command("kettle-pig"));
    commands.forEach(
        (name, command) -> {
          CommandSpec spec = OptionSpecs.command(name);
          command.declare(spec);
          parser.addSubcommand(name, spec);
        });
    return parser
        .setResourceBundle(ResourceBundle.getBundle("org.kettlepig.cli.messages"))
        // Otherwise a misspelt -check would mean -c -h -e.
        .setPosixClusteredShortOptionsAllowed(false)
        .setExpandAtFiles(false)
        // As in --jvm-options -Dname=value.
        .setAllowOptionsAsOptionParameters(true)
        .setOverwrittenOptionsAllowed(true)
        .setUsageHelpWidth(100)
        .setUsageHelpLongOptionsMaxWidth(32);
  }
}
