package org.kettlepig.worker.backend.webhcat.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse;
import java.security.cert.CertificateException;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.kettlepig.events.Diagnosis;
import org.kettlepig.settings.Setting;
import org.kettlepig.text.Messages;

/** A request to WebHCat or WebHDFS that failed, and whether the server may have carried it out. */
public final class ServerException extends IOException {
  private static final long serialVersionUID = 1;
  private static final Messages MESSAGES = Messages.of(ServerException.class);

  private final Diagnosis diagnosis;
  private final int status;
  private final String error;
  private final boolean mayHaveActed;

  private ServerException(Diagnosis diagnosis, int status, String error, boolean mayHaveActed) {
    super(diagnosis.cause());
    this.diagnosis = diagnosis;
    this.status = status;
    this.error = error;
    this.mayHaveActed = mayHaveActed;
  }

  static ServerException unsent(Diagnosis diagnosis) {
    return new ServerException(diagnosis, 0, "", false);
  }

  static ServerException unanswered(URI uri, Throwable thrown) {
    String server = uri.getScheme() + "://" + uri.getAuthority();
    List<Throwable> causes = Throwables.getCausalChain(thrown);
    if (causes.stream().anyMatch(CertificateException.class::isInstance)) {
      return unsent(
          explain("untrusted", server, thrown.getMessage(), Setting.WEBHCAT_CERTIFICATE.label()));
    }
    if (thrown instanceof ConnectException || thrown instanceof HttpConnectTimeoutException) {
      return unsent(explain("unreachable", server, Throwables.getRootCause(thrown)).asTransient());
    }
    String key = thrown instanceof SSLException ? "tls" : "silent";
    return new ServerException(explain(key, server, thrown).asTransient(), 0, "", true);
  }

  /** For a reply that is not the one expected. A query is never shown: it may hold a token. */
  static ServerException of(HttpResponse<byte[]> reply) {
    int status = reply.statusCode();
    JsonNode body = RestClient.parse(reply);
    String error = body.path("error").asText(body.at("/RemoteException/message").asText(""));
    String said = error.isEmpty() ? "" : " " + error.lines().findFirst().orElse("");
    String url = withoutQuery(reply.uri().toString());
    // A gateway also answers 503, when it has given up on a request that WebHCat is still serving.
    boolean busy = status == 429 || (status == 503 && !error.isEmpty());
    Diagnosis diagnosis;
    if (status / 100 == 3) {
      String target = reply.headers().firstValue("Location").orElse("");
      diagnosis = explain("redirect", url, withoutQuery(target));
    } else if (status / 100 == 2) {
      diagnosis = explain("foreign", url);
    } else {
      String key = status == 401 || status == 403 || status == 404 ? "http." + status : "http";
      diagnosis = explain(key, url, status, said).transientIf(busy || status > 501);
    }
    return new ServerException(
        diagnosis, status, error, !busy && (status >= 500 || status / 100 == 2));
  }

  /** The messages KEY and KEY.fix both get the arguments. */
  static Diagnosis explain(String key, @Nullable Object... arguments) {
    return Diagnosis.of(MESSAGES, key, arguments);
  }

  private static String withoutQuery(String url) {
    return url.replaceFirst("\\?.*", "");
  }

  public Diagnosis diagnosis() {
    return diagnosis;
  }

  /** 0 if there was no reply. */
  int status() {
    return status;
  }

  /** Whether WebHCat or WebHDFS itself gave a reason, and not a gateway in front of it. */
  boolean isFromService() {
    return !error.isEmpty();
  }

  boolean mayHaveActed() {
    return mayHaveActed;
  }

  /** Whether the server turned the request away, and asked for it to be sent again. */
  boolean isBusy() {
    return !mayHaveActed && (status == 429 || status == 503);
  }
}
