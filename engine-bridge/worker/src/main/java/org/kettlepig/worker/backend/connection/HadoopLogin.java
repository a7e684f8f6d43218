package org.kettlepig.worker.backend.connection;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_AUTHENTICATION;

import com.google.common.base.Throwables;
import java.io.File;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.TransientFailures;
import org.kettlepig.host.NamedCluster;
import org.kettlepig.request.ClusterAccess;
import org.kettlepig.settings.Setting;
import org.kettlepig.settings.Settings;
import org.kettlepig.text.Messages;

/** Logs this JVM in to the cluster, once, as the configured user. */
public final class HadoopLogin {
  private static final Messages MESSAGES = Messages.of(HadoopLogin.class);

  // The first three are the names that Pig gives them.
  private static final String PRINCIPAL = "hadoop.security.krb5.principal";
  private static final String KEYTAB = "hadoop.security.krb5.keytab";
  static final String KRB5_CONF = "java.security.krb5.conf";
  private static final String TICKET_CACHE = "kettlepig.ticket.cache";
  private static final String USER = "kettlepig.user";

  private static @Nullable UserGroupInformation current;

  private HadoopLogin() {}

  /** The entry's fields as the properties that {@link #logIn} reads. */
  static Map<String, String> describe(ClusterAccess access) {
    Settings settings = access.settings();
    Map<String, String> properties = new HashMap<>();
    String keytab = settings.get(Setting.KERBEROS_KEYTAB);
    String cache = settings.get(Setting.KERBEROS_TICKET_CACHE).replaceFirst("^FILE:", "");
    properties.put(PRINCIPAL, settings.get(Setting.KERBEROS_PRINCIPAL));
    properties.put(KEYTAB, keytab.isEmpty() ? "" : LocalFiles.of(keytab, access).getPath());
    properties.put(TICKET_CACHE, cache.isEmpty() ? "" : LocalFiles.of(cache, access).getPath());
    properties.values().removeIf(String::isEmpty);
    if (!properties.isEmpty()) {
      properties.put(HADOOP_SECURITY_AUTHENTICATION, "kerberos");
    }
    if (!settings.get(Setting.USER).isEmpty()) {
      properties.put(USER, settings.get(Setting.USER));
    }
    return properties;
  }

  /**
   * A named cluster's keytab login, unless the entry has a login of its own. It does not turn
   * Kerberos on: the site files do that. A principal alone may be left from Pentaho's sample file.
   */
  static Map<String, String> describe(NamedCluster named, ClusterAccess access) {
    String keytab = named.attributes().getOrDefault(NamedCluster.KEYTAB, "");
    String principal = named.attributes().getOrDefault(NamedCluster.PRINCIPAL, "");
    return keytab.isEmpty()
            || principal.isEmpty()
            || describe(access).containsKey(HADOOP_SECURITY_AUTHENTICATION)
        ? Map.of()
        : Map.of(PRINCIPAL, principal, KEYTAB, LocalFiles.of(keytab, access).getPath());
  }

  public static boolean usesKerberos(Configuration conf) {
    return "kerberos".equalsIgnoreCase(conf.getTrimmed(HADOOP_SECURITY_AUTHENTICATION));
  }

  /**
   * Makes the configured user the one as whom every thread acts.
   *
   * @throws Failure if Kerberos refuses
   */
  public static synchronized UserGroupInformation logIn(Configuration conf) {
    if (current == null) {
      current = userFor(conf);
      UserGroupInformation.setLoginUser(current);
    }
    return current;
  }

  static UserGroupInformation userFor(Configuration conf) {
    return TimeLimitedCall.call(() -> establish(conf), HadoopLogin::explain);
  }

  /** The user's name and how the user is authenticated, for the log. */
  public static String describe(UserGroupInformation user) {
    UserGroupInformation real = user.getRealUser();
    if (real != null) {
      return MESSAGES.get("identity.proxy", user.getUserName(), describe(real));
    }
    String kind =
        user.isFromKeytab() ? "keytab" : user.hasKerberosCredentials() ? "cache" : "simple";
    return MESSAGES.get("identity." + kind, user.getUserName());
  }

  private static UserGroupInformation establish(Configuration conf) throws IOException {
    if (conf.get(KRB5_CONF) != null) {
      System.setProperty(KRB5_CONF, conf.get(KRB5_CONF));
    }
    UserGroupInformation.setConfiguration(conf);
    if (!usesKerberos(conf)) {
      String name = conf.get(USER);
      return name == null
          ? UserGroupInformation.getLoginUser()
          : UserGroupInformation.createRemoteUser(name);
    }
    UserGroupInformation real = kerberosUser(conf);
    TicketRenewal.start(real);
    String name = conf.get(USER, real.getShortUserName());
    return name.equals(real.getShortUserName()) || name.equals(real.getUserName())
        ? real
        : UserGroupInformation.createProxyUser(name, real);
  }

  private static UserGroupInformation kerberosUser(Configuration conf) throws IOException {
    String principal = conf.get(PRINCIPAL);
    String keytab = conf.get(KEYTAB);
    if (keytab != null) {
      if (principal == null) {
        throw refusal("principal.missing", Setting.KERBEROS_PRINCIPAL.label());
      }
      return UserGroupInformation.loginUserFromKeytabAndReturnUGI(principal, readable(keytab));
    }
    String cache = conf.get(TICKET_CACHE);
    UserGroupInformation user;
    if (cache == null) {
      // In local mode Hadoop has already taken the operating system's user.
      UserGroupInformation.loginUserFromSubject(null);
      user = UserGroupInformation.getLoginUser();
    } else {
      user = UserGroupInformation.getUGIFromTicketCache(readable(cache), principal);
    }
    if (!user.hasKerberosCredentials()) {
      throw refusal("ticket.missing", cache == null ? MESSAGES.get("ticket.default") : cache);
    }
    if (principal != null && !(user.getUserName() + "@").startsWith(principal + "@")) {
      throw refusal("ticket.foreign", user.getUserName(), principal);
    }
    return user;
  }

  private static String readable(String path) {
    if (!new File(path).canRead()) {
      throw refusal("credentials.unreadable", path);
    }
    return path;
  }

  private static Failure refusal(String key, Object... arguments) {
    return new Failure(Diagnosis.of(MESSAGES.get(key, arguments)).withFix(fix()));
  }

  private static Diagnosis explain(Throwable thrown) {
    Throwable root = Throwables.getRootCause(thrown);
    if (TransientFailures.isTransient(root)) {
      return Diagnosis.of(MESSAGES, "kdc.unreachable", root).asTransient();
    }
    return Diagnosis.of(MESSAGES.get("login.failed", String.valueOf(thrown.getMessage()).strip()))
        .withFix(fix());
  }

  private static String fix() {
    return MESSAGES.get(
        "login.fix", Setting.KERBEROS_PRINCIPAL.label(), Setting.KERBEROS_KEYTAB.label());
  }
}
