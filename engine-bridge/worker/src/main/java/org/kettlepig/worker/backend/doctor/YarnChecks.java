package org.kettlepig.worker.backend.doctor;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.yarn.api.records.QueueACL;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.QueueState;
import org.apache.hadoop.yarn.api.records.QueueUserACLInfo;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;
import org.kettlepig.worker.backend.connection.Endpoint;
import org.kettlepig.worker.backend.connection.HadoopClients;

/** The connection tests for YARN and the history server. */
final class YarnChecks {
  private static final Messages MESSAGES = Messages.of(YarnChecks.class);

  private YarnChecks() {}

  static DoctorFinding nodes(Configuration conf, Endpoint manager)
      throws IOException, YarnException {
    try (YarnClient yarn = HadoopClients.yarn(HadoopClients.withShortTimeouts(conf))) {
      int nodes = yarn.getYarnClusterMetrics().getNumActiveNodeManagers();
      String answers = MESSAGES.get("answers", manager.address());
      if (nodes == 0) {
        throw new Failure(MESSAGES, "nodes.none", answers);
      }
      return DoctorFinding.ok(answers + " " + MESSAGES.count("nodes", nodes));
    }
  }

  static DoctorFinding queue(Configuration conf) throws IOException, YarnException {
    String chosen = conf.getTrimmed(MRJobConfig.QUEUE_NAME);
    String name = chosen == null ? YarnConfiguration.DEFAULT_QUEUE_NAME : chosen;
    try (YarnClient yarn = HadoopClients.yarn(HadoopClients.withShortTimeouts(conf))) {
      List<QueueUserACLInfo> rights = yarn.getQueueAclsInfo();
      List<QueueInfo> leaves =
          yarn.getAllQueues().stream()
              .filter(queue -> queue.getChildQueues().isEmpty())
              .collect(toList());
      Set<String> usable = new TreeSet<>();
      String fault = "queue.unknown";
      for (QueueInfo queue : leaves) {
        boolean running = queue.getQueueState() == QueueState.RUNNING;
        boolean allowed = maySubmit(queue, rights);
        if (running && allowed) {
          usable.add(queue.getQueueName());
        }
        if (isCalled(queue, name)) {
          if (running && allowed) {
            return DoctorFinding.ok(MESSAGES.get("queue.ok", name));
          }
          fault = running ? "queue.denied" : "queue.stopped";
        }
      }
      String fix = MESSAGES.get("queue.fix", Setting.QUEUE.label(), String.join(", ", usable));
      if (chosen == null) {
        // The scheduler's placement rules may choose another.
        return DoctorFinding.warning(MESSAGES.get(fault, name), fix);
      }
      throw new Failure(Diagnosis.of(MESSAGES.get(fault, name)).withFix(fix));
    }
  }

  static DoctorFinding history(Configuration conf) {
    Endpoint server = Endpoint.historyServer(conf);
    try {
      server.verify();
      return DoctorFinding.ok(MESSAGES.get("answers", server.address()));
    } catch (Failure e) {
      return DoctorFinding.warning(
          MESSAGES.get("history.missing", e.diagnosis().cause()), e.diagnosis().fix());
    }
  }

  /** A right on a parent holds for its children. */
  private static boolean maySubmit(QueueInfo queue, List<QueueUserACLInfo> rights) {
    String path = "." + pathOf(queue) + ".";
    return rights.stream()
        .filter(right -> path.contains("." + right.getQueueName() + "."))
        .flatMap(right -> right.getUserAcls().stream())
        .anyMatch(acl -> acl == QueueACL.SUBMIT_APPLICATIONS || acl == QueueACL.ADMINISTER_QUEUE);
  }

  private static boolean isCalled(QueueInfo queue, String name) {
    return ("." + pathOf(queue)).endsWith("." + name) || name.endsWith("." + pathOf(queue));
  }

  /** Older ResourceManagers give a queue's last name alone. */
  private static String pathOf(QueueInfo queue) {
    String path = queue.getQueuePath();
    return path == null || path.isEmpty() ? queue.getQueueName() : path;
  }
}
