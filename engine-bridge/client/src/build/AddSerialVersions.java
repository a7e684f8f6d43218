import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.SerialVersionUIDAdder;

/**
 * Run by the build on the client's classes. Gives each serialisable class the {@code
 * serialVersionUID} that both JVMs of a run would otherwise compute as they start.
 */
public final class AddSerialVersions {
  private AddSerialVersions() {}

  public static void main(String[] arguments) throws IOException, ClassNotFoundException {
    Path folder = Path.of(arguments[0]);
    try (Stream<Path> files = Files.walk(folder);
        URLClassLoader classes = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        Class<?> type = classes.loadClass(reader.getClassName().replace('/', '.'));
        if (Serializable.class.isAssignableFrom(type) && !type.isInterface()) {
          ClassWriter writer = new ClassWriter(0);
          reader.accept(new SerialVersionUIDAdder(writer), 0);
          Files.write(file, writer.toByteArray());
        }
      }
    }
  }
}
