package org.kettlepig.worker.step.outputs.existing;

import java.util.regex.Pattern;
import org.apache.pig.StoreFuncInterface;
import org.apache.pig.builtin.PigStorage;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Failure;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;

/** The rules and messages for an output that exists, whether Hadoop or the host reaches it. */
public final class ReplaceRules {
  private static final Messages MESSAGES = Messages.of(ReplaceRules.class);

  private static final Pattern HOME =
      Pattern.compile("(/\\w:)?/(root/|(home|[uU]sers?)/([^/]+/)?)");

  private ReplaceRules() {}

  /** Why an absolute path, which ends in a slash, is never replaced; or null. */
  public static @Nullable String objectionToPath(String path) {
    if (path.matches("(/\\w:)?/")) {
      return MESSAGES.get("holds.root");
    }
    return HOME.matcher(path).matches() ? MESSAGES.get("holds.home") : null;
  }

  public static String holdsInput(String input) {
    return MESSAGES.get("holds.input", input);
  }

  public static String holdsNeeded(String file) {
    return MESSAGES.get("holds.needed", file);
  }

  /** Pig's own storers write only part files, so a later LOAD of another needs the old output. */
  public static boolean writesOnlyParts(@Nullable StoreFuncInterface storer) {
    return storer != null && storer.getClass().getPackage() == PigStorage.class.getPackage();
  }

  /** Whether a path or glob within an output is sure to name something other than a part file. */
  public static boolean isNoPart(String path) {
    return path.matches("(?!part[-*?\\[{])[^*?\\[{._].*");
  }

  /** Throws unless the output, which exists, is to be replaced and there is no objection. */
  public static void requireReplaceable(
      String output, @Nullable String objection, boolean replaces) {
    if (objection != null) {
      throw refusal(replaces ? "unreplaceable" : "existsAndProtected", output, objection);
    }
    if (!replaces) {
      throw refusal("exists", output, Setting.EXISTING_OUTPUT.label());
    }
  }

  /** The messages KEY and KEY.fix both get the output and the detail. */
  public static Failure refusal(String key, String output, @Nullable String detail) {
    return new Failure(MESSAGES, key, output, detail);
  }
}
