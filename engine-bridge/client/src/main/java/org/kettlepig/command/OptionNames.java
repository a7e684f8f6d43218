package org.kettlepig.command;

import java.util.Set;
import org.kettlepig.settings.Setting;

/** What the command line calls a setting, for its parser and for those who write commands. */
public final class OptionNames {
  /** Those for which {@code pig} has a flag, and those that mean something only inside a job. */
  private static final Set<Setting<?>> WITHOUT_OWN =
      Set.of(
          Setting.SCRIPT_FILE,
          Setting.SCRIPT_TEXT,
          Setting.LOCAL,
          Setting.ENGINE,
          Setting.HDFS_HOST,
          Setting.HDFS_PORT,
          Setting.JOB_TRACKER_HOST,
          Setting.JOB_TRACKER_PORT,
          Setting.PARAMETER_FILES,
          Setting.LOG_FILE,
          Setting.BLOCKING,
          Setting.DUMP_TO_ROWS,
          Setting.MAX_ROWS,
          Setting.ADD_STORED_FILES);

  private OptionNames() {}

  /** Whether a text, flag or list is given by the option that {@link #of} names. */
  public static boolean hasOwn(Setting<?> setting) {
    return !WITHOUT_OWN.contains(setting);
  }

  public static String of(Setting<?> setting) {
    return "--" + setting.key().replace('_', '-');
  }

  /** Where the value of a secret parameter or property is taken from. */
  public static String environmentVariable(String name) {
    return name.replaceAll("\\W", "_");
  }
}
