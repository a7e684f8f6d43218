package org.kettlepig.assembly;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.BeforeClass;
import org.junit.Test;

/** The structure of our own classes in the two zips. */
public class ArchitectureIT {
  private static final String WORKER = "org.kettlepig.worker";

  /** From the top down. A layer may use only those after it. */
  private static final List<String> WORKER_LAYERS =
      List.of(
          "task",
          "backend",
          "step",
          "interpreter",
          "analysis",
          "spi",
          "language",
          "pigcompat",
          "runtime");

  private static JavaClasses shipped;

  @BeforeClass
  public static void readOurJars() throws IOException {
    // By name, since both zips hold the shared modules.
    Map<String, Location> jars = new HashMap<>();
    for (Path zip : List.of(Zips.KETTLE, Zips.HOP)) {
      for (Path jar : Zips.jarsUnder(zip)) {
        String name = jar.getFileName().toString();
        if (name.startsWith("kettle-pig-") || name.startsWith("pig-patched-")) {
          jars.put(name, Location.of(URI.create("jar:" + jar.toUri() + "!/org/kettlepig/")));
        }
      }
    }
    ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
    shipped =
        new ClassFileImporter()
            .withImportOption(location -> !location.contains("$$Lambda"))
            .importLocations(jars.values());
  }

  @Test
  public void everyShippedModuleIsRead() {
    assertThat(List.of("cli", "engine", "hop", "kettle", "run", "ui", "worker"))
        .allMatch(name -> shipped.containPackage("org.kettlepig." + name));
  }

  @Test
  public void noPackagesFormACycle() {
    slices().matching("org.kettlepig.(**)").should().beFreeOfCycles().check(shipped);
  }

  @Test
  public void aLayerOfTheWorkerUsesOnlyThoseBelowIt() {
    for (int layer = 0; layer < WORKER_LAYERS.size(); layer++) {
      noClasses()
          .that()
          .resideInAPackage(packagesOf(WORKER_LAYERS.get(layer)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packagesOfLayersAbove(layer))
          .check(shipped);
    }
  }

  @Test
  public void everyPackageOfTheWorkerIsInALayer() {
    classes()
        .that()
        .resideInAPackage(WORKER + "..")
        .should()
        .resideInAnyPackage(packagesOfLayersAbove(WORKER_LAYERS.size()))
        .check(shipped);
  }

  @Test
  public void noTwoClassesHaveTheSameName() {
    Map<String, List<JavaClass>> byName =
        shipped.stream()
            .filter(JavaClass::isTopLevelClass)
            .collect(groupingBy(JavaClass::getSimpleName));
    byName.remove("package-info");

    assertThat(byName.values()).filteredOn(namesakes -> namesakes.size() > 1).isEmpty();
  }

  @Test
  public void everyPackageHasAPackageInfo() {
    assertThat(shipped.stream().map(JavaClass::getPackageName).distinct())
        .filteredOn(name -> !shipped.contain(name + ".package-info"))
        .isEmpty();
  }

  /** The worker's root package, which holds its main class, is above every layer. */
  private static String[] packagesOfLayersAbove(int layer) {
    return Stream.concat(
            Stream.of(WORKER), WORKER_LAYERS.stream().limit(layer).map(ArchitectureIT::packagesOf))
        .toArray(String[]::new);
  }

  private static String packagesOf(String layer) {
    return WORKER + "." + layer + "..";
  }
}
