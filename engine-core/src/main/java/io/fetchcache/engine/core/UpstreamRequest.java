package io.fetchcache.engine.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Urls;
import io.fetchcache.domain.Validators;
import io.fetchcache.engine.core.address.IpLiterals;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/**
 * A request to an origin or an API. Immutable: each method returns a changed copy.
 *
 * <p>By default it is guarded, follows redirects and spends the client's host budget. Credentials in its URL are sent
 * as Basic. They, and any {@code Authorization} or {@code Cookie} header, go to its own origin and no other.
 */
public final class UpstreamRequest implements Cloneable {
    private static final String ROBOTS = "robots";
    static final int MAX_REDIRECTS = 10;

    private final HttpUrl firstUrl;
    private HttpUrl url;
    private Headers headers;
    private @Nullable RequestBody body;
    private Optional<Validators> validators = Optional.empty();
    private Optional<HostBudget> budget = Optional.empty();
    private Optional<HttpUrl> onBehalfOf = Optional.empty();
    private Function<UpstreamResponse, Optional<Duration>> holdRule = reply -> Optional.empty();
    private String operation = "fetch";
    private boolean trusted;
    private boolean followsRedirects = true;
    private int redirects;
    private CacheHints earlierHops = CacheHints.NONE;

    private UpstreamRequest(HttpUrl firstUrl) {
        this.firstUrl = firstUrl;
        this.url = onTheWire(firstUrl);
        this.headers = firstUrl.username().isEmpty() && firstUrl.password().isEmpty()
                ? Headers.of()
                : Headers.of("Authorization", Credentials.basic(firstUrl.username(), firstUrl.password(), UTF_8));
    }

    /**
     * A GET.
     *
     * @throws FetchException if {@code url} is not an http or https URL
     */
    public static UpstreamRequest get(String url) {
        return get(UrlParser.parse(url));
    }

    public static UpstreamRequest get(HttpUrl url) {
        return new UpstreamRequest(IpLiterals.canonical(url));
    }

    /** A POST of {@code body} in UTF-8. */
    public static UpstreamRequest post(HttpUrl url, String contentType, String body) {
        return get(url).with(copy -> copy.body = RequestBody.create(body.getBytes(UTF_8), MediaType.get(contentType)));
    }

    static UpstreamRequest robotsFileOf(HttpUrl page) {
        return get(Objects.requireNonNull(page.resolve("/robots.txt"))).operation(ROBOTS);
    }

    /** Sets a header, in place of any default such as {@code User-Agent}. */
    public UpstreamRequest header(String name, String value) {
        return with(copy -> copy.headers = headers.newBuilder().set(name, value).build());
    }

    /** Makes the request conditional at the one URL that issued {@code held}, be that the first or a later hop. */
    public UpstreamRequest validators(Optional<Validators> held) {
        return with(copy -> copy.validators = held);
    }

    /**
     * Skips the address guard and robots.txt, for an upstream that the operator configured. Never use it for a host
     * that a caller chose. A redirect to another origin is guarded again.
     */
    public UpstreamRequest trusted() {
        return with(copy -> copy.trusted = true);
    }

    /** Hands a redirect to the reader: see {@link UpstreamResponse#location()}. */
    public UpstreamRequest withoutRedirects() {
        return with(copy -> copy.followsRedirects = false);
    }

    /** Paces this API by its own budget in place of the client's. */
    public UpstreamRequest budget(HostBudget own) {
        return with(copy -> copy.budget = Optional.of(own));
    }

    /**
     * For a request to a trusted renderer that will itself fetch {@code page}. The guard, robots.txt and the host
     * budget apply to that page, before anything is sent.
     */
    public UpstreamRequest onBehalfOf(HttpUrl page) {
        return with(copy -> {
            copy.trusted = true;
            copy.followsRedirects = false;
            copy.onBehalfOf = Optional.of(IpLiterals.canonical(page));
        });
    }

    /**
     * Reads an API's own rate limits. {@code rule} sees every reply, before its turn at the host is given to the next
     * request, and what it returns holds the host as {@code Retry-After} would. It must be quick.
     */
    public UpstreamRequest holdRule(Function<UpstreamResponse, Optional<Duration>> rule) {
        return with(copy -> copy.holdRule = rule);
    }

    /** The {@code op} label in metrics, {@code fetch} by default. Give a constant. */
    public UpstreamRequest operation(String name) {
        return with(copy -> copy.operation = name);
    }

    /** Where the request goes, without credentials or fragment. */
    public HttpUrl url() {
        return url;
    }

    /** The next hop. Only 307 and 308 repeat a POST, and only at its own origin, since a body may hold secrets. */
    UpstreamRequest redirectedTo(String location, int status, CacheHints hintsSoFar) {
        HttpUrl target = url.resolve(location);
        if (target == null) {
            throw new FetchException(
                    Reason.ERROR,
                    this + " redirects to something that is not an http or https URL. Try another source.");
        }
        if (redirects == MAX_REDIRECTS) {
            throw new FetchException(
                    Reason.ERROR,
                    Urls.redact(firstUrl.toString()) + " has too many redirects: the limit is " + MAX_REDIRECTS
                            + ". Try another source.");
        }
        return with(copy -> {
            copy.url = onTheWire(IpLiterals.canonical(target));
            copy.redirects++;
            copy.earlierHops = hintsSoFar;
            copy.trusted = trusted && copy.isAtFirstOrigin();
            copy.budget = budget.filter(own -> copy.isAtFirstOrigin());
            copy.body = (status == 307 || status == 308) && copy.isAtFirstOrigin() ? body : null;
        });
    }

    Request.Builder toOkHttp(String userAgent, String cookies) {
        Headers.Builder sent = new Headers.Builder()
                .add("User-Agent", userAgent)
                .add("Accept", "*/*")
                .add("Accept-Encoding", ContentCodings.ACCEPTED);
        headers.forEach(header -> sent.set(header.getFirst(), header.getSecond()));
        if (!isAtFirstOrigin()) {
            sent.removeAll("Authorization").removeAll("Cookie");
        }
        echo(sent, "Cookie", cookies);
        validatorsHere().ifPresent(held -> {
            echo(sent, "If-None-Match", held.etag());
            echo(sent, "If-Modified-Since", held.lastModified());
        });
        return new Request.Builder().url(url).headers(sent.build()).method(method(), body);
    }

    /** Sends back a value that came from the origin, which may be outside ASCII but must not break the line. */
    private static void echo(Headers.Builder sent, String name, @Nullable String value) {
        if (value != null && !value.isEmpty() && value.chars().noneMatch(Character::isISOControl)) {
            sent.addUnsafeNonAscii(name, value);
        }
    }

    /** What the redirects that led here said about caching. */
    CacheHints earlierHops() {
        return earlierHops;
    }

    boolean asksForRange() {
        return headers.get("Range") != null;
    }

    Optional<Validators> validatorsHere() {
        return validators.filter(held -> held.url().equals(url.toString()));
    }

    /** The URL that a caller or an origin chose, and that the address guard must therefore check. */
    Optional<HttpUrl> guardedUrl() {
        return trusted ? onBehalfOf : Optional.of(url);
    }

    /** The URL that robots.txt must allow. The request for that file needs no permission itself. */
    Optional<HttpUrl> urlForRobots() {
        return guardedUrl().filter(guarded -> !operation.equals(ROBOTS));
    }

    String pacedHost() {
        return HostBudget.hostOf(onBehalfOf.orElse(url));
    }

    HostBudget budgetOr(HostBudget usual) {
        return budget.orElse(usual);
    }

    Optional<Duration> holdAfter(UpstreamResponse reply) {
        return holdRule.apply(reply);
    }

    String method() {
        return body == null ? "GET" : "POST";
    }

    String operationName() {
        return operation;
    }

    boolean isRedirect() {
        return redirects > 0;
    }

    boolean isTrusted() {
        return trusted;
    }

    boolean isOnBehalf() {
        return onBehalfOf.isPresent();
    }

    boolean followsRedirects() {
        return followsRedirects;
    }

    private boolean isAtFirstOrigin() {
        return url.scheme().equals(firstUrl.scheme())
                && url.host().equals(firstUrl.host())
                && url.port() == firstUrl.port();
    }

    private static HttpUrl onTheWire(HttpUrl url) {
        return url.newBuilder().username("").password("").fragment(null).build();
    }

    private UpstreamRequest with(Consumer<UpstreamRequest> change) {
        try {
            UpstreamRequest copy = (UpstreamRequest) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The URL without query values, so that a request is safe to log. */
    @Override
    public String toString() {
        return Urls.redact(url.toString());
    }
}
