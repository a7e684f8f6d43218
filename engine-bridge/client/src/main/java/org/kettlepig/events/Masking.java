package org.kettlepig.events;

import org.jspecify.annotations.Nullable;
import org.kettlepig.settings.Secrets;

/** Takes secrets out of events that are to be shown outside the log. */
public final class Masking {
  private Masking() {}

  public static Diagnosis of(Diagnosis diagnosis, Secrets secrets) {
    String fix = diagnosis.fix();
    String trace = diagnosis.trace();
    return Diagnosis.of(secrets.mask(diagnosis.cause()))
        .withFix(fix == null ? null : secrets.mask(fix))
        .withTrace(trace == null ? null : secrets.mask(trace))
        .at(of(diagnosis.position(), secrets));
  }

  private static @Nullable Position of(@Nullable Position at, Secrets secrets) {
    return at == null
        ? null
        : Position.of(secrets.mask(at.file()), at.line(), at.column(), secrets.mask(at.text()));
  }
}
