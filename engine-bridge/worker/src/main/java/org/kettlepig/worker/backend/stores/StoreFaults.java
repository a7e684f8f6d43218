package org.kettlepig.worker.backend.stores;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import java.net.URI;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.events.Failure;
import org.kettlepig.events.TransientFailures;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;

/** Says what is wrong with a bucket or a container, from the fate of the first request to it. */
final class StoreFaults {
  private static final Messages MESSAGES = Messages.of(StoreFaults.class);

  /**
   * In the order in which they are tried, against the exceptions' names and messages or against an
   * answer's status, error code and message.
   */
  private enum Kind {
    NO_CREDENTIALS("NoAuthWithAWSException|NoAwsCredentialsException|KeyProviderException"),
    WRONG_KEY("InvalidAccessKeyId|SignatureDoesNotMatch|failed to authenticate|^401 "),
    WRONG_TOKEN("ExpiredToken|InvalidToken"),
    CLOCK("RequestTimeTooSkewed"),
    MISSING("NoSuchBucket|InvalidBucketName|ContainerNotFound"),
    REGION("AuthorizationHeaderMalformed|PermanentRedirect|IllegalLocationConstraint"),
    UNKNOWN_HOST("UnknownHostException"),
    TLS("SSL\\w*Exception"),
    CLOSED("ConnectException|NoRouteToHostException"),
    SILENT("TimeoutException"),
    /**
     * The user may have rights to some folders only, and a busy store is worth the usual retries.
     */
    USABLE("^(403|429|50[03]) "),
    OTHER("");

    private final String pattern;

    Kind(String pattern) {
      this.pattern = pattern;
    }

    static Kind of(String text) {
      return Arrays.stream(values())
          .filter(kind -> Pattern.compile(kind.pattern).matcher(text).find())
          .findFirst()
          .orElse(OTHER);
    }
  }

  private final String store;
  private final URI uri;
  private final String endpoint;

  /** The store is the prefix of its messages. The endpoint is empty if it is the default one. */
  StoreFaults(String store, URI uri, String endpoint) {
    this.store = store;
    this.uri = uri;
    this.endpoint = endpoint;
  }

  /** For a URL that names no bucket or container, or that holds a key. */
  static Diagnosis ofUrl(String store, URI uri) {
    // Not the whole URL: a key with a slash in it would be cut in two and so escape masking.
    return Diagnosis.of(MESSAGES, store + ".url", uri.getScheme(), Setting.PROPERTIES.label());
  }

  /** Throws a {@link Failure}, unless the store may be usable in spite of this answer. */
  void judge(int status, @Nullable String code, @Nullable String message, Exception thrown) {
    String answer = status + " " + Objects.toString(code, "");
    Kind kind = Kind.of(answer + " " + message);
    if (kind != Kind.USABLE) {
      throw new Failure(describe(kind, answer.strip() + ": " + firstLine(message)), thrown);
    }
  }

  /** For a request that got no answer. */
  Diagnosis explain(Throwable thrown) {
    Kind kind =
        Kind.of(
            Throwables.getCausalChain(thrown).stream()
                .map(Throwable::toString)
                .collect(joining("\n")));
    return describe(kind, firstLine(Throwables.getRootCause(thrown).getMessage()))
        .transientIf(kind != Kind.NO_CREDENTIALS && TransientFailures.isTransient(thrown));
  }

  private Diagnosis describe(Kind kind, String detail) {
    String root = uri.getScheme() + "://" + uri.getAuthority();
    String cause = MESSAGES.get(kind.name(), detail, MESSAGES.get(store + ".unit"));
    String fix =
        kind.compareTo(Kind.UNKNOWN_HOST) >= 0 ? ".address.fix" : "." + kind.name() + ".fix";
    return Diagnosis.of(
            endpoint.isEmpty()
                ? MESSAGES.get("fault", root, cause)
                : MESSAGES.get("fault.at", root, endpoint, cause))
        .withFix(MESSAGES.get(store + fix, Setting.PROPERTIES.label(), uri.getHost()));
  }

  private static String firstLine(@Nullable String text) {
    return Objects.toString(text, "").lines().findFirst().orElse("");
  }
}
