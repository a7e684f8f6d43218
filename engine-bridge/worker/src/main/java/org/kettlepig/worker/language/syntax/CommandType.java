package org.kettlepig.worker.language.syntax;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Grunt's commands, each with how many arguments it takes, and which of them are paths. */
public enum CommandType {
  ALIASES(0, 0),
  CAT(1, Integer.MAX_VALUE, Paths.IN_PLACE),
  CD(0, 1),
  CLEAR(0, 0),
  COPYFROMLOCAL(2, 2, Paths.FROM_LOCAL),
  COPYTOLOCAL(2, 2, Paths.TO_LOCAL),
  CP(2, 2, Paths.SOURCE_TO_TARGET),
  DESCRIBE(0, 1),
  DUMP(0, 1),
  EXEC(0, Integer.MAX_VALUE),
  EXPLAIN(0, Integer.MAX_VALUE),
  FS(1, Integer.MAX_VALUE),
  HELP(0, 0),
  HISTORY(0, 1),
  ILLUSTRATE(0, Integer.MAX_VALUE),
  KILL(1, 1),
  LS(0, 1, Paths.IN_PLACE),
  MKDIR(1, 1, Paths.IN_PLACE),
  MV(2, 2, Paths.SOURCE_TO_TARGET),
  PWD(0, 0),
  QUIT(0, 0),
  REGISTER(1, 5),
  RM(1, Integer.MAX_VALUE),
  RMF(1, Integer.MAX_VALUE),
  RUN(0, Integer.MAX_VALUE),
  SET(0, 2),
  SH(1, Integer.MAX_VALUE),
  SQL(1, Integer.MAX_VALUE);

  /** What the arguments are of a command that shows, makes, copies or moves files. */
  public enum Paths {
    /** It is no such command. */
    NONE,
    /** The files themselves. */
    IN_PLACE,
    SOURCE_TO_TARGET,
    /** A source on this machine, and a target. */
    FROM_LOCAL,
    /** A source, and a target on this machine. */
    TO_LOCAL;

    /** For a command of {@code fs}, in lower case, as far as it copies or moves. */
    static Paths ofFs(String command) {
      if (command.matches("-(put|(copy|move)fromlocal|appendtofile)")) {
        return FROM_LOCAL;
      } else if (command.matches("-(get|getmerge|(copy|move)tolocal)")) {
        return TO_LOCAL;
      }
      return command.matches("-(cp|mv)") ? SOURCE_TO_TARGET : NONE;
    }

    /** Whether the last argument is where the files go. */
    public boolean hasTarget() {
      return this != NONE && this != IN_PLACE;
    }

    public boolean hasLocalSide() {
      return this == FROM_LOCAL || this == TO_LOCAL;
    }

    /** The paths among the arguments that, without a scheme, are on the default file system. */
    public List<String> inStorage(List<String> arguments) {
      return this == NONE
          ? List.of()
          : arguments.subList(this == FROM_LOCAL ? 1 : 0, this == TO_LOCAL ? 1 : arguments.size());
    }
  }

  private static final Map<String, CommandType> BY_WORD =
      new HashMap<>(
          Map.of("\\d", DUMP, "\\de", DESCRIBE, "\\e", EXPLAIN, "\\i", ILLUSTRATE, "\\q", QUIT));

  static {
    for (CommandType command : values()) {
      BY_WORD.put(command.word(), command);
    }
  }

  private final int minArguments;
  private final int maxArguments;
  private final Paths paths;

  CommandType(int minArguments, int maxArguments) {
    this(minArguments, maxArguments, Paths.NONE);
  }

  CommandType(int minArguments, int maxArguments, Paths paths) {
    this.paths = paths;
    this.minArguments = minArguments;
    this.maxArguments = maxArguments;
  }

  static @Nullable CommandType named(String word) {
    return BY_WORD.get(word.toLowerCase(Locale.ROOT));
  }

  static Set<String> words() {
    return BY_WORD.keySet();
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Paths paths() {
    return paths;
  }

  boolean takes(int arguments) {
    return arguments >= minArguments && arguments <= maxArguments;
  }
}
