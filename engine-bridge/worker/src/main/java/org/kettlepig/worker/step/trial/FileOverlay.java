package org.kettlepig.worker.step.trial;

import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;
import org.apache.pig.LoadFunc;
import org.kettlepig.worker.language.syntax.CommandType;
import org.kettlepig.worker.language.syntax.GruntCommand;
import org.kettlepig.worker.pigcompat.files.CanonicalPath;
import org.kettlepig.worker.pigcompat.files.DataFiles;

/**
 * The files as a script would find them if its STOREs, removals, moves and copies had been carried
 * out. A place is a list of names, the first of which is the file system.
 */
final class FileOverlay {
  private static final Pattern GLOB = Pattern.compile("[*?\\[{\\\\]");

  /** Where the files of each changed place really are; empty if it was removed. */
  private final Map<List<String>, Optional<Path>> changes = new LinkedHashMap<>();

  private final Set<List<String>> madeFolders = new HashSet<>();
  private final Supplier<Configuration> configuration;
  private final boolean onlyLocal;
  private Path directory;

  FileOverlay(File directory, boolean onlyLocal, Supplier<Configuration> configuration) {
    this.directory = new Path(directory.toURI());
    this.onlyLocal = onlyLocal;
    this.configuration = configuration;
  }

  /** Whether the location names files at all, and not a table or a service. */
  boolean isPath(String location) {
    // Hadoop's defaults say which class serves wasb:// and others.
    Configuration withDefaults = new Configuration();
    withDefaults.addResource(configuration.get());
    return DataFiles.pathOf(location, withDefaults) != null;
  }

  /** Whether the real files at the location are taken into account. */
  boolean looksAt(String location) throws IOException {
    return !onlyLocal || patternsOf(location).stream().allMatch(FileOverlay::isLocal);
  }

  void store(String location, Path files) throws IOException {
    put(placeOf(location), Optional.of(files));
  }

  /** Notes what a command would do to the files. Returns false if that is not known. */
  boolean apply(GruntCommand command) throws IOException {
    List<String> paths = new ArrayList<>(command.arguments());
    String verb = command.command() == CommandType.FS ? paths.remove(0) : command.command().word();
    verb = verb.replace("-", "").toLowerCase(Locale.ROOT);
    paths.removeIf(word -> word.startsWith("-"));
    if (command.command() == CommandType.CD) {
      directory =
          new Path(directory, paths.isEmpty() ? System.getProperty("user.home") : paths.get(0));
    } else if (command.removes()) {
      for (String path : paths) {
        remove(placeOf(path));
      }
    } else if (verb.equals("mkdir")) {
      for (String path : paths) {
        madeFolders.add(placeOf(path));
      }
    } else if (command.paths().hasTarget() && !verb.equals("appendtofile") && paths.size() > 1) {
      List<String> target = placeOf(paths.remove(paths.size() - 1));
      boolean into = !verb.equals("getmerge") && isFolder(target);
      for (String path : paths) {
        copy(placeOf(path), target, into, verb.startsWith("m"));
      }
    } else {
      return false;
    }
    return true;
  }

  /** Whether a LOAD of the location would see a change that the script has made. */
  boolean hasChanged(String location) throws IOException {
    return patternsOf(location).stream()
        .anyMatch(pattern -> changes.keySet().stream().anyMatch(place -> overlap(pattern, place)));
  }

  /** The location from which to load instead; empty if the script has left nothing there. */
  String locate(String location) throws IOException {
    List<String> found = new ArrayList<>();
    for (List<String> pattern : patternsOf(location)) {
      find(pattern).values().forEach(files -> found.add(CanonicalPath.locationOf(files)));
    }
    return String.join(",", found);
  }

  private void put(List<String> place, Optional<Path> files) {
    changes.keySet().removeIf(other -> holds(place, other));
    madeFolders.removeIf(other -> holds(place, other));
    changes.put(place, files);
  }

  private void remove(List<String> pattern) throws IOException {
    boolean glob = pattern.stream().anyMatch(GLOB.asPredicate());
    for (List<String> place : glob ? find(pattern).keySet() : Set.of(pattern)) {
      put(place.subList(0, pattern.size()), Optional.empty());
    }
  }

  private void copy(List<String> pattern, List<String> target, boolean into, boolean move)
      throws IOException {
    Map<List<String>, Path> found = find(pattern);
    if (move) {
      remove(pattern);
    }
    boolean several =
        found.keySet().stream().map(place -> place.subList(0, pattern.size())).distinct().count()
            > 1;
    int kept = pattern.size() - (into || several ? 1 : 0);
    found.forEach(
        (place, files) -> put(join(target, place.subList(kept, place.size())), Optional.of(files)));
  }

  private boolean isFolder(List<String> place) throws IOException {
    boolean folder = madeFolders.stream().anyMatch(made -> holds(place, made));
    for (Map.Entry<List<String>, Path> found : find(place).entrySet()) {
      folder |=
          found.getKey().size() > place.size()
              || matches(found.getValue()).stream().anyMatch(FileStatus::isDirectory);
    }
    return folder;
  }

  /** Each place that the pattern reaches, with a glob for the files that are really there. */
  private Map<List<String>, Path> find(List<String> pattern) throws IOException {
    Map<List<String>, Optional<Path>> layers = new LinkedHashMap<>();
    if (!onlyLocal || isLocal(pattern)) {
      layers.put(pattern.subList(0, 1), Optional.of(new Path(pattern.get(0) + "/")));
    }
    layers.putAll(changes);
    Map<List<String>, Path> found = new LinkedHashMap<>();
    for (Map.Entry<List<String>, Optional<Path>> layer : layers.entrySet()) {
      List<String> top = layer.getKey();
      if (layer.getValue().isEmpty() || !overlap(pattern, top) || isCovered(pattern, top)) {
        continue;
      }
      List<String> rest = pattern.subList(Math.min(top.size(), pattern.size()), pattern.size());
      Path root = layer.getValue().get();
      Path glob = rest.isEmpty() ? root : CanonicalPath.child(root, String.join("/", rest));
      List<FileStatus> matches = matches(glob);
      if (top.size() > 1 && matches(root).isEmpty()) {
        // Its batch has not run yet.
        found.put(join(top, rest), glob);
      }
      for (FileStatus match : matches) {
        List<String> names = namesOf(match.getPath());
        collect(
            join(top, names.subList(names.size() - rest.size(), names.size())), match, top, found);
      }
    }
    return found;
  }

  /** Adds a file or folder of one layer, without the parts that the script has changed since. */
  private void collect(
      List<String> place, FileStatus status, List<String> top, Map<List<String>, Path> found)
      throws IOException {
    Path path = status.getPath();
    if (isCovered(place, top)) {
      return;
    }
    if (!status.isDirectory()
        || changes.keySet().stream()
            .noneMatch(other -> !other.equals(top) && holds(place, other))) {
      String literal = GLOB.matcher(path.toString()).replaceAll("\\\\$0");
      found.put(place, new Path(literal));
      return;
    }
    for (FileStatus child :
        path.getFileSystem(configuration.get()).listStatus(path, DataFiles::isVisible)) {
      collect(join(place, List.of(child.getPath().getName())), child, top, found);
    }
  }

  private List<FileStatus> matches(Path glob) throws IOException {
    return DataFiles.matches(glob.toString(), configuration.get());
  }

  private boolean isCovered(List<String> place, List<String> top) {
    return changes.keySet().stream()
        .anyMatch(other -> other.size() > top.size() && holds(other, place));
  }

  private List<List<String>> patternsOf(String location) throws IOException {
    List<List<String>> patterns = new ArrayList<>();
    for (String part : LoadFunc.getPathStrings(location)) {
      for (String expanded : GlobExpander.expand(part.strip())) {
        patterns.add(placeOf(expanded));
      }
    }
    return patterns;
  }

  /** Follows the links of this machine, so that one place has one name. */
  private List<String> placeOf(String location) throws IOException {
    Path path;
    try {
      path = new Path(directory, location);
    } catch (IllegalArgumentException notAPath) {
      return List.of("", location);
    }
    List<String> names = namesOf(path);
    return isLocal(names)
        ? namesOf(new Path(new File(path.toUri().getPath()).getCanonicalFile().toURI()))
        : names;
  }

  private static List<String> namesOf(Path path) {
    URI uri = path.toUri();
    return join(
        List.of(uri.getScheme() + "://" + Objects.toString(uri.getAuthority(), "")),
        Splitter.on('/').omitEmptyStrings().splitToList(uri.getPath()));
  }

  private static boolean isLocal(List<String> place) {
    return place.get(0).equals("file://");
  }

  /** Whether a LOAD of the pattern reads the place, or a part of it. */
  private static boolean overlap(List<String> pattern, List<String> place) {
    for (int i = 0; i < place.size(); i++) {
      String name = place.get(i);
      boolean visible = !name.startsWith(".") && !name.startsWith("_");
      boolean reached =
          i < pattern.size()
              ? pattern.get(i).equals(name)
                  || (i > 0 && visible && new GlobPattern(pattern.get(i)).matches(name))
              : visible;
      if (!reached) {
        return false;
      }
    }
    return true;
  }

  private static boolean holds(List<String> outer, List<String> inner) {
    return outer.size() <= inner.size() && inner.subList(0, outer.size()).equals(outer);
  }

  private static List<String> join(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).collect(toList());
  }
}
