package org.kettlepig.request;

import java.util.List;
import java.util.stream.Stream;
import org.kettlepig.events.Failure;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;

/** Refuses the settings that a run through WebHCat cannot honour, before anything is contacted. */
public final class WebHcatSettings {
  private static final Messages MESSAGES = Messages.of(WebHcatSettings.class);

  private static final List<Setting<String>> ADDRESSES =
      List.of(
          Setting.CLUSTER_NAME,
          Setting.HDFS_HOST,
          Setting.JOB_TRACKER_HOST,
          Setting.HADOOP_CONF_DIR);

  private static final List<Setting<Boolean>> RESULTS =
      List.of(Setting.DUMP_TO_ROWS, Setting.ADD_STORED_FILES);

  private WebHcatSettings() {}

  /** Whether the settings name a Kerberos login. */
  public static boolean nameKerberos(Settings settings) {
    return !Stream.of(
            Setting.KERBEROS_PRINCIPAL, Setting.KERBEROS_KEYTAB, Setting.KERBEROS_TICKET_CACHE)
        .allMatch(settings::isDefault);
  }

  /** Takes settings whose variables are resolved. */
  static void requireUsable(Settings settings) {
    if (!settings.usesWebHcat()) {
      return;
    }
    ADDRESSES.forEach(address -> refuseIf(!settings.isDefault(address), "address", address));
    RESULTS.forEach(result -> refuseIf(settings.get(result), "result", result));
    refuseIf(!settings.isDefault(Setting.DISCARDED_FILE), "inputs", Setting.DISCARDED_FILE);
    if (!settings.isDefault(Setting.WEBHCAT_PASSWORD)) {
      refuseIf(
          !settings.get(Setting.WEBHCAT_URL).startsWith("https:"), "plain", Setting.WEBHCAT_URL);
      refuseIf(settings.isDefault(Setting.WEBHCAT_USER), "noUser", Setting.WEBHCAT_USER);
    }
    refuseIf(
        nameKerberos(settings) && !settings.isDefault(Setting.WEBHCAT_USER),
        "twoLogins",
        Setting.WEBHCAT_USER);
  }

  private static void refuseIf(boolean wrong, String key, Setting<?> setting) {
    if (wrong) {
      throw new Failure(MESSAGES, "webhcat." + key, setting.label());
    }
  }
}
