package org.kettlepig.request;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;

/** A script with all that goes into reading it: its parameters, its jars and the settings. */
@AutoValue
public abstract class ScriptInput implements Serializable {
  public abstract String entryName();

  /** A parameter's value is data, unless it was typed wholly in quotes. */
  public abstract Settings settings();

  public abstract Source script();

  public abstract List<Source> parameterFiles();

  /** The host's variables, where they may fill parameters; otherwise empty. */
  public abstract Map<String, String> variables();

  /** What each parameter, and each of the {@link #variables} that refers to others, is made of. */
  public abstract Map<String, List<ValuePart>> valueParts();

  /** The folder of the installation that takes users' jars. */
  public abstract String extraJarFolder();

  public abstract ExportedFiles exportedFiles();

  /** The temporary folder of a job that was passed to a server as an export; otherwise empty. */
  public abstract String serverFolder();

  /** Whether the script is about to run, so that no value stands for {@link Variables#UNKNOWN}. */
  public abstract boolean isForRun();

  static Builder builder() {
    return new AutoValue_ScriptInput.Builder();
  }

  abstract Builder toBuilder();

  public ScriptInput withVariables(Map<String, String> variables) {
    return toBuilder().variables(variables).build();
  }

  /** The script keeps its location, because macros and jars are looked for beside it. */
  public ScriptInput withScriptText(String text) {
    return toBuilder().script(Source.of(script().name(), script().location(), text)).build();
  }

  /** Each value counts as that of a variable, so that an empty one is refused in a path. */
  ScriptInput withParameters(List<NamedValue> added) {
    List<NamedValue> rows = new ArrayList<>(added);
    rows.addAll(settings().get(Setting.PARAMETERS));
    Map<String, List<ValuePart>> parts = new HashMap<>(valueParts());
    for (NamedValue row : added) {
      parts.put(row.name(), List.of(ValuePart.of(ValuePart.Kind.VARIABLE, row.value())));
    }
    return toBuilder()
        .settings(settings().with(Setting.PARAMETERS, rows))
        .valueParts(parts)
        .build();
  }

  /** Variables may hold passwords. */
  @Override
  public final String toString() {
    return script().name();
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder entryName(String entryName);

    abstract Builder settings(Settings settings);

    abstract Builder script(Source script);

    abstract Builder parameterFiles(List<Source> parameterFiles);

    abstract Builder variables(Map<String, String> variables);

    abstract Builder valueParts(Map<String, List<ValuePart>> valueParts);

    abstract Builder extraJarFolder(String extraJarFolder);

    abstract Builder exportedFiles(ExportedFiles exportedFiles);

    abstract Builder serverFolder(String serverFolder);

    abstract Builder isForRun(boolean isForRun);

    abstract ScriptInput build();
  }
}
