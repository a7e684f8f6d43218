package org.kettlepig.adapter;

import java.lang.reflect.Method;

/**
 * The flag that enables Stop in Spoon and in Hop's GUI. Both clear it before a job's listeners run,
 * and neither offers a public way to set it again.
 */
public final class ActiveFlag {
  private ActiveFlag() {}

  public static <J> void set(Class<J> jobClass, J job, boolean active) {
    try {
      Method setter = jobClass.getDeclaredMethod("setActive", boolean.class);
      setter.setAccessible(true);
      setter.invoke(job, active);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }
}
