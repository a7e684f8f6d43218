package org.kettlepig.cli;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.text.Messages;
import picocli.CommandLine.Model.ArgGroupSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * Declares and reads options. picocli's annotations are not used, since reflection slows the start.
 */
final class OptionSpecs {
  private static final Messages MESSAGES = Messages.of(OptionSpecs.class);

  private OptionSpecs() {}

  static CommandSpec command(String name) {
    CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
    spec.usageMessage().sortOptions(false);
    return spec.addOption(flag("-h", "-help").usageHelp(true).build())
        .addOption(flag("-i", "-version").versionHelp(true).build());
  }

  static OptionSpec.Builder flag(String... names) {
    return OptionSpec.builder(names).arity("0").type(boolean.class);
  }

  static OptionSpec.Builder single(String label, String... names) {
    return OptionSpec.builder(names).paramLabel(label).type(String.class);
  }

  static OptionSpec.Builder repeated(String label, String... names) {
    return OptionSpec.builder(names)
        .paramLabel(label)
        .type(List.class)
        .auxiliaryTypes(String.class);
  }

  /** A command's one operand, which may be left out. */
  static PositionalParamSpec operand(String label, String descriptionKey) {
    return PositionalParamSpec.builder()
        .index("0")
        .arity("0..1")
        .required(false)
        .paramLabel(label)
        .descriptionKey(descriptionKey)
        .build();
  }

  /** Adds options that the help shows under the heading that the bundle has for this key. */
  static void section(CommandSpec spec, String heading, List<OptionSpec.Builder> options) {
    options.forEach(option -> spec.addOption(option.userObject(heading).build()));
  }

  /** Moves the options under their headings. Only the help needs that, and it is slow. */
  static void groupSections(CommandSpec spec) {
    Map<Object, ArgGroupSpec.Builder> groups = new LinkedHashMap<>();
    for (OptionSpec option : List.copyOf(spec.options())) {
      if (option.userObject() != null) {
        spec.remove(option);
        groups
            .computeIfAbsent(
                option.userObject(),
                heading -> ArgGroupSpec.builder().validate(false).headingKey((String) heading))
            .addArg(option.toBuilder().build());
      }
    }
    groups.values().forEach(group -> spec.addArgGroup(group.build()));
    // Gives the new groups their headings.
    spec.resourceBundle(spec.resourceBundle());
  }

  static Optional<String> value(ParseResult given, String name) {
    return Optional.ofNullable(given.<@Nullable String>matchedOptionValue(name, null));
  }

  static List<String> values(ParseResult given, String name) {
    return given.matchedOptionValue(name, List.of());
  }

  /** The values of an option that takes {@code NAME=VALUE}, in order. */
  static List<NamedValue> pairs(ParseResult given, String name) {
    List<NamedValue> pairs = new ArrayList<>();
    for (String pair : values(given, name)) {
      int equals = pair.indexOf('=');
      if (equals < 1) {
        throw misuse(given, "pair.expected", name, pair);
      }
      pairs.add(NamedValue.of(pair.substring(0, equals).strip(), pair.substring(equals + 1)));
    }
    return pairs;
  }

  static ParameterException misuse(ParseResult given, String key, Object... arguments) {
    return new ParameterException(given.commandSpec().commandLine(), MESSAGES.get(key, arguments));
  }
}
