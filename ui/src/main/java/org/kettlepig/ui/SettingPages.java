package org.kettlepig.ui;

import java.util.List;
import org.eclipse.swt.custom.CCombo;
import org.eclipse.swt.widgets.Text;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;
import org.kettlepig.ui.fields.Line;
import org.kettlepig.ui.fields.Page;
import org.kettlepig.ui.toolkit.Choice;

/** Says where each setting goes. The script's text has a page of its own. */
final class SettingPages {
  private static final Messages MESSAGES = Messages.of(SettingPages.class);

  private SettingPages() {}

  /** Returns the list of named clusters, which is still to be filled. */
  static CCombo addresses(Page page, Runnable testConnection) {
    Line named =
        page.line()
            .when(SettingPages::onCluster)
            .noting(settings -> noteIfSet(settings, Setting.CLUSTER_NAME, "note.namedCluster"));
    CCombo clusters = named.combo(Setting.CLUSTER_NAME);
    named.button(MESSAGES.get("test"), MESSAGES.get("test.tip"), testConnection);
    address(page, Setting.HDFS_HOST, Setting.HDFS_PORT);
    address(page, Setting.JOB_TRACKER_HOST, Setting.JOB_TRACKER_PORT);
    return clusters;
  }

  /** Returns the field of the script's path. */
  static Text script(Page page, Runnable edit) {
    Line line =
        page.line().noting(settings -> noteIfSet(settings, Setting.SCRIPT_TEXT, "note.inline"));
    Text path = line.path(Setting.SCRIPT_FILE, Choice.SCRIPT);
    line.button(MESSAGES.get("edit"), MESSAGES.get("edit.tip"), edit);
    page.line().flag(Setting.BLOCKING).flag(Setting.LOCAL);
    return path;
  }

  static void inputs(Page page) {
    page.line()
        .choice(Setting.SCRIPT_ENCODING, List.of("UTF-8", "ISO-8859-1", "windows-1252", "UTF-16"));
    page.line().flag(Setting.PARAMETERS_FROM_VARIABLES);
    page.paths(Setting.PARAMETER_FILES, Choice.FILE);
    page.paths(Setting.EXTRA_JARS, Choice.JAR);
  }

  /** Local mode keeps the configuration and the login, with which it reads from HDFS. */
  static void cluster(Page page, Runnable testConnection) {
    Line engine = page.line().when(SettingPages::onCluster);
    engine.choice(Setting.ENGINE, Setting.ENGINE.rule().choices());
    engine.text(Setting.QUEUE);
    engine.button(MESSAGES.get("test"), MESSAGES.get("test.tip"), testConnection);
    page.line().path(Setting.HADOOP_CONF_DIR, Choice.FOLDER);
    page.line().text(Setting.USER);
    page.line().text(Setting.KERBEROS_PRINCIPAL);
    page.line().path(Setting.KERBEROS_KEYTAB, Choice.FILE);
    page.line().path(Setting.KERBEROS_TICKET_CACHE, Choice.FILE);
  }

  static void failure(Page page) {
    page.heading(MESSAGES.get("heading.run"));
    page.line().choice(Setting.EXISTING_OUTPUT, Setting.EXISTING_OUTPUT.rule().choices());
    page.line().brief(Setting.TIMEOUT_SECONDS, MESSAGES.get("blank.noLimit"));
    page.line().flag(Setting.CONTINUE_ON_FAILURE);
    page.heading(MESSAGES.get("heading.retries"));
    page.line().brief(Setting.RETRIES, "");
    page.line().brief(Setting.RETRY_DELAY_SECONDS, "");
    page.heading(MESSAGES.get("heading.gates"));
    page.line().brief(Setting.MIN_RECORDS, MESSAGES.get("blank.noLimit"));
    page.line().brief(Setting.MAX_DISCARDED, MESSAGES.get("blank.noLimit"));
  }

  static void results(Page page) {
    page.heading(MESSAGES.get("heading.next"));
    page.line().flag(Setting.ADD_STORED_FILES);
    page.line().flag(Setting.DUMP_TO_ROWS);
    page.line().when(settings -> settings.get(Setting.DUMP_TO_ROWS)).brief(Setting.MAX_ROWS, "");
    page.heading(MESSAGES.get("heading.record"));
    page.line().path(Setting.LOG_FILE, Choice.NEW_FILE).setMessage(MESSAGES.get("blank.automatic"));
    page.line().flag(Setting.WRITE_REPORT);
    page.line()
        .when(settings -> settings.get(Setting.WRITE_REPORT))
        .path(Setting.REPORT_FILE, Choice.NEW_FILE)
        .setMessage(MESSAGES.get("blank.automatic"));
  }

  static void advanced(Page page) {
    page.heading(MESSAGES.get("heading.worker"));
    String same = MESSAGES.get("blank.asHost");
    page.line().path(Setting.WORKING_DIRECTORY, Choice.FOLDER).setMessage(same);
    page.line().path(Setting.JAVA_HOME, Choice.FOLDER).setMessage(same);
    page.line().brief(Setting.WORKER_HEAP, "");
    page.line().text(Setting.JVM_OPTIONS);
    page.line().when(settings -> !onCluster(settings)).flag(Setting.STOCK_ENGINE);
    page.rows(Setting.PROPERTIES);
  }

  private static void address(Page page, Setting<String> host, Setting<String> port) {
    Line line = page.line().when(SettingPages::onCluster);
    line.text(host);
    line.brief(port, "");
  }

  private static boolean onCluster(Settings settings) {
    return !settings.get(Setting.LOCAL);
  }

  private static String noteIfSet(Settings settings, Setting<String> setting, String key) {
    return settings.get(setting).isBlank() ? "" : MESSAGES.get(key);
  }
}
