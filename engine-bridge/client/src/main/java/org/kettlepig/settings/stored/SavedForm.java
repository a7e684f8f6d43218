package org.kettlepig.settings.stored;

import java.util.List;
import java.util.Set;
import org.kettlepig.settings.NamedValue;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;

/** What XML and a repository agree on. */
final class SavedForm {
  /** Pentaho's entry needs these to open the job again, so they are saved whatever their value. */
  private static final Set<Setting<?>> PENTAHOS =
      Set.of(
          Setting.CLUSTER_NAME,
          Setting.HDFS_HOST,
          Setting.HDFS_PORT,
          Setting.JOB_TRACKER_HOST,
          Setting.JOB_TRACKER_PORT,
          Setting.SCRIPT_FILE,
          Setting.BLOCKING,
          Setting.LOCAL,
          Setting.PARAMETERS);

  private SavedForm() {}

  static boolean includes(Settings settings, Setting<?> setting) {
    return PENTAHOS.contains(setting) || !settings.get(setting).equals(setting.defaultValue());
  }

  static String valueOf(NamedValue row, PasswordCodec passwords) {
    return row.secret() ? passwords.encode(row.value()) : row.value();
  }

  static NamedValue row(String name, String saved, boolean secret, PasswordCodec passwords) {
    return NamedValue.of(name, secret ? passwords.decode(saved) : saved, secret);
  }

  /** The stem of a table's indexed attributes: Pentaho's are param_name and param_value. */
  static String stem(Setting<List<NamedValue>> table) {
    return table == Setting.PARAMETERS ? "param" : table.key();
  }
}
