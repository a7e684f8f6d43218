import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.hadoop.mapred.JobConf;

/** Run by the build. Writes the file that {@code HadoopDefaults} reads, at the given path. */
public final class WriteHadoopDefaults {
  /** Only servers and a cluster's jobs read these, and Pig copies each default dozens of times. */
  private static final Pattern UNUSED_LOCALLY =
      Pattern.compile(
          "(ha|nfs|rpc|yarn|ipc\\.(\\[port_number]|server|callqueue)"
              + "|hadoop\\.(http|registry|zk|security\\.group\\.mapping\\.ldap)"
              + "|mapreduce\\.(jobhistory|shuffle|reduce\\.shuffle"
              + "|job\\.(speculative|ubertask|end-notification|cache|local-fs)))\\..*");

  private WriteHadoopDefaults() {}

  public static void main(String[] arguments) throws IOException {
    JobConf conf = new JobConf(false);
    conf.addResource("core-default.xml");
    conf.addResource("mapred-default.xml");
    Properties defaults = new Properties();
    conf.forEach(entry -> defaults.setProperty(entry.getKey(), entry.getValue()));
    defaults.keySet().removeIf(key -> UNUSED_LOCALLY.matcher((String) key).matches());
    StringWriter text = new StringWriter();
    defaults.store(text, null);
    // The first line is the date, which would make each build differ.
    Files.write(Path.of(arguments[0]), text.toString().lines().skip(1).sorted().toList());
  }
}
