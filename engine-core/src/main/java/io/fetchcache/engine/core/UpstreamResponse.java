package io.fetchcache.engine.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Validators;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import okhttp3.CacheControl;
import okhttp3.Headers;
import okhttp3.HttpUrl;

/**
 * A reply of any status, with its body downloaded and decompressed. The body can be read, as often as needed, only
 * until the reader that was given the response returns. Of a reply that is not 2xx, only the first MiB is kept.
 */
public final class UpstreamResponse {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final UpstreamRequest request;
    private final int status;
    private final Headers headers;
    private final Body body;
    /** How long the reply asked us to leave its host alone. It is set before a reader sees the reply. */
    Optional<Duration> hold = Optional.empty();

    UpstreamResponse(UpstreamRequest request, int status, Headers headers, Body body) {
        this.request = request;
        this.status = status;
        this.headers = headers;
        this.body = body;
    }

    /** The URL that answered, after redirects and without credentials. */
    public HttpUrl url() {
        return request.url();
    }

    public int status() {
        return status;
    }

    public Headers headers() {
        return headers;
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    /** Whether the status is 2xx. */
    public boolean isSuccess() {
        return status >= 200 && status < 300;
    }

    /** Whether the origin confirmed the validators that were sent. */
    public boolean isNotModified() {
        return status == 304 && request.validatorsHere().isPresent();
    }

    /**
     * This response, if its status is 2xx.
     *
     * @throws FetchException the {@link #failure()} otherwise, or if it holds only a part and none was asked for
     */
    public UpstreamResponse requireSuccess() {
        if (!isSuccess()) {
            throw failure();
        }
        if (status == 206 && !request.asksForRange()) {
            PartialContent.requireWhole(this);
        }
        return this;
    }

    /** What a status other than 2xx means to a caller, with the status and any wait that the origin asked for. */
    public FetchException failure() {
        FetchException failure = Failures.ofStatus(url(), status);
        return hold.filter(length -> failure.retryable())
                .map(failure::withRetryAfter)
                .orElse(failure);
    }

    /** What {@code status} from {@code url} means to a caller, when a renderer received it on our behalf. */
    public static FetchException failure(HttpUrl url, int status) {
        return Failures.ofStatus(url, status);
    }

    /** The body's size in bytes. */
    public long size() {
        return body.size();
    }

    /** The body from its start. */
    public InputStream body() {
        return body.stream();
    }

    /** A copy of the body. */
    public byte[] bytes() {
        return body.bytes();
    }

    byte[] firstBytes(int max) {
        return body.firstBytes(max);
    }

    /** The body read as UTF-8, for APIs. */
    public String utf8() {
        return new String(body.bytes(), UTF_8);
    }

    /** The validators to keep with a document made from this reply, and whether it may be stored. */
    public CacheHints hints() {
        String etag = headers.get("ETag");
        String lastModified = headers.get("Last-Modified");
        return new CacheHints(
                etag == null && lastModified == null
                        ? Optional.empty()
                        : Optional.of(new Validators(url().toString(), etag, lastModified)),
                CacheControl.parse(headers).noStore());
    }

    /**
     * Like {@link #hints}, with all that this reply and the redirects before it said about caching. It suits a page;
     * an API's headers speak of its own replies, not of the document that an engine makes of them.
     */
    public CacheHints pageHints() {
        // The origin's Date header is wall-clock time, so this is too.
        CacheHints own = CachingHeaders.read(headers, Instant.now()).limitedBy(request.earlierHops());
        return new CacheHints(validatorsAfter304(), own.restrictions(), own.lifetime(), own.hasCacheControl());
    }

    /** A 304 need not repeat the validators that have not changed. */
    private Optional<Validators> validatorsAfter304() {
        return request.validatorsHere()
                .filter(sent -> isNotModified())
                .map(sent -> new Validators(
                        sent.url(),
                        header("ETag").orElse(sent.etag()),
                        header("Last-Modified").orElse(sent.lastModified())))
                .or(() -> hints().validators());
    }

    /** Where a redirect points, for a request made {@linkplain UpstreamRequest#withoutRedirects() without following}. */
    public Optional<HttpUrl> location() {
        return header("Location").filter(location -> REDIRECTS.contains(status)).map(url()::resolve);
    }

    /**
     * The request that continues this fetch at {@code location}, as after a meta refresh. Sent in the same session, it
     * shares the redirect count, the cookies and the deadline.
     *
     * @param location absolute, or relative to {@link #url()}
     * @throws FetchException if that is one redirect too many, or not an http or https URL
     */
    public UpstreamRequest redirectTo(String location) {
        return request.redirectedTo(location, status, pageHints());
    }

    boolean isRedirectToFollow() {
        return request.followsRedirects() && REDIRECTS.contains(status) && headers.get("Location") != null;
    }

    UpstreamRequest redirect() {
        return redirectTo(header("Location").orElseThrow());
    }
}
