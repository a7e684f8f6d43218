package org.kettlepig.worker.spi;

import com.google.auto.value.AutoValue;
import org.apache.pig.FuncSpec;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Position;

/** Something that a script will do with files, known before it starts. */
@AutoValue
public abstract class PathUse {
  public enum Kind {
    LOAD,
    STORE,
    /** By rm, rmf, fs -rm or mv. Only fs takes the location as a glob. */
    REMOVE,
    /** To the home folder if the location is empty. */
    CD,
    /** A property of a file system is set. The location is NAME=VALUE. */
    SET,
    /** Any file may be made or removed here. Only a copy or a move has a location: its target. */
    CHANGE,
    /** The STOREs that are waiting run here. Has no location. */
    BATCH
  }

  public abstract Kind kind();

  /** As written, with parameters filled in. */
  public abstract String location();

  /** The loader or storer; null for the default one. */
  public abstract @Nullable FuncSpec function();

  public abstract Position position();

  public PathUse withFunction(FuncSpec function) {
    return of(kind(), location(), function, position());
  }

  public static PathUse of(
      Kind kind, String location, @Nullable FuncSpec function, Position position) {
    return new AutoValue_PathUse(kind, location, function, position);
  }
}
