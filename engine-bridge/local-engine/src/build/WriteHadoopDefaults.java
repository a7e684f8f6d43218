import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.apache.hadoop.mapred.JobConf;

/** Run by the build. Writes the file that {@code HadoopDefaults} reads, at the given path. */
public final class WriteHadoopDefaults {
  private WriteHadoopDefaults() {}

  public static void main(String[] arguments) throws IOException {
    JobConf conf = new JobConf(false);
    conf.addResource("core-default.xml");
    conf.addResource("mapred-default.xml");
    Properties defaults = new Properties();
    conf.forEach(entry -> defaults.setProperty(entry.getKey(), entry.getValue()));
    StringWriter text = new StringWriter();
    defaults.store(text, null);
    // The first line is the date, which would make each build differ.
    Files.write(Path.of(arguments[0]), text.toString().lines().skip(1).sorted().toList());
  }
}
