package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import java.io.IOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertificateExpiredException;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.HttpUrl;

/** How statuses, broken connections and our own limits become a {@link FetchException}. */
final class Failures {
    private Failures() {}

    static FetchException ofStatus(HttpUrl url, int status) {
        String answered = Urls.redact(url.toString()) + " answered " + status;
        FetchException failure = switch (status) {
            case 401, 403 ->
                new FetchException(Reason.HTTP_403, answered + ": it needs a login or refuses us. Try another source.");
            case 404, 410 -> new FetchException(Reason.NOT_FOUND, answered + ": there is no such page. Check the URL.");
            case 407 ->
                new FetchException(
                        Reason.ERROR,
                        answered + ": the proxy refuses this server. Ask the operator to check the credentials"
                                + " in HTTP_PROXY.");
            case 408 -> new FetchException(Reason.TIMEOUT, answered + ": it timed out. Try again later.");
            case 429 ->
                new FetchException(
                        Reason.HTTP_429, answered + ": too many requests. Wait before you ask for it again.");
            default -> {
                if (status >= 500 && status < 600) {
                    yield new FetchException(Reason.SITE_ERROR, answered + ": the site is failing. Try again later.");
                }
                yield status >= 400
                        ? new FetchException(
                                Reason.UPSTREAM_REJECTED, answered + ": it rejected the request. Try another source.")
                        : new FetchException(
                                Reason.ERROR, answered + " with no page and no usable redirect. Try another source.");
            }
        };
        return failure.withUpstreamStatus(status);
    }

    /** A failure before any reply. The library's own messages may hold a URL, so they are neither shown nor kept. */
    static FetchException ofConnection(HttpUrl url, boolean proxied, IOException failure) {
        if (failure.getCause() instanceof FetchException refusal) {
            return refusal;
        }
        String peer = (proxied ? "the proxy for " : "") + HostBudget.hostOf(url);
        return new FetchException(
                failure instanceof SocketTimeoutException ? Reason.TIMEOUT : Reason.UPSTREAM_ERROR,
                "Could not fetch from " + peer + ": " + causeOf(failure) + ". Check the URL, or try again later.");
    }

    private static String causeOf(IOException failure) {
        String message = String.valueOf(failure.getMessage());
        if (failure instanceof UnknownHostException) {
            return "its name was not found in DNS";
        }
        if (failure instanceof SSLPeerUnverifiedException) {
            return "its TLS certificate is for another name";
        }
        if (isCausedBy(CertificateExpiredException.class, failure)) {
            return "its TLS certificate has expired";
        }
        if (isCausedBy(CertPathBuilderException.class, failure)) {
            return "its TLS certificate does not lead to an authority that this server trusts";
        }
        if (failure instanceof SSLException) {
            return "TLS failed with " + FetchException.quote(message);
        }
        if (failure instanceof SocketTimeoutException) {
            return "connecting timed out";
        }
        if (failure instanceof ConnectException) {
            return "the connection was refused";
        }
        if (failure instanceof NoRouteToHostException || message.contains("unreachable")) {
            return "there is no route to it";
        }
        if (message.contains("CONNECT") || message.contains("authenticate with proxy") || message.contains("SOCKS")) {
            return "it refused the tunnel with " + FetchException.quote(message);
        }
        return failure instanceof ProtocolException
                ? "its reply was not valid HTTP"
                : "the connection was reset or closed before a reply";
    }

    private static boolean isCausedBy(Class<? extends Exception> kind, Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).anyMatch(kind::isInstance);
    }

    static FetchException cutBody(HttpUrl url) {
        return new FetchException(
                Reason.BAD_RESPONSE,
                "The body of " + Urls.redact(url.toString()) + " was cut short or corrupt. Try again later.");
    }

    static FetchException tooLarge(HttpUrl url, long limit) {
        String size = limit % (1 << 20) == 0 ? (limit >> 20) + " MiB" : limit + " bytes";
        return new FetchException(
                Reason.ERROR,
                Urls.redact(url.toString()) + " is too large: the limit is " + size
                        + ". Try a smaller document, or ask the operator to raise UpstreamClient.Builder.maxBodyBytes.");
    }

    static FetchException tooLargeForHeap() {
        return new FetchException(
                Reason.ERROR,
                "The document is too large to convert in this server's memory. Try a smaller one, or ask the operator"
                        + " for a larger heap (-Xmx).");
    }

    static FetchException overloaded(String resource) {
        return new FetchException(
                        Reason.OVERLOADED, "This server has too many " + resource + " in flight. Try again shortly.")
                .withRetryAfter(Duration.ofSeconds(1));
    }

    static FetchException noMemoryInTime() {
        return new FetchException(
                        Reason.OVERLOADED,
                        "This server is busy with other large documents, and had no memory for this one in time. Try"
                                + " again later, or ask the operator for a larger heap (-Xmx).")
                .withRetryAfter(Duration.ofSeconds(5));
    }

    static FetchException noRoomOnDisk(IOException cause) {
        return new FetchException(
                        Reason.OVERLOADED,
                        "This server has no memory for the download, and could not use a temporary file either. Try"
                                + " again later, or ask the operator for a writable java.io.tmpdir with free space.",
                        cause)
                .withRetryAfter(Duration.ofSeconds(5));
    }

    static FetchException timedOut(String subject, Duration timeout) {
        return new FetchException(
                Reason.TIMEOUT,
                subject + " did not finish within " + timeout.toMillis() / 1000.0 + " s. Try again later.");
    }

    static FetchException closed() {
        return new FetchException(Reason.CANCELED, "This server is shutting down. Try again.");
    }
}
