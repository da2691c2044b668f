package io.fetchcache.app.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.net.InetAddresses;
import io.fetchcache.adapter.http.Problems;
import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Keeps other sites' pages from using the server through a visitor's browser, and lets the allowed ones in. */
final class BrowserRules {

    private final Exposure exposure;
    private final Set<String> allowedOrigins;
    private final Set<String> allowedHosts;
    /** Nearly every request names the same host, and parsing it would be a good part of a cache hit. */
    private volatile String lastOwnHost = "localhost";

    /** What stands between strangers and the server. */
    enum Exposure {
        KEY,
        LOOPBACK,
        NOTHING
    }

    BrowserRules(Exposure exposure, Collection<String> allowedOrigins, Collection<String> allowedHosts) {
        this.exposure = exposure;
        this.allowedOrigins = Set.copyOf(allowedOrigins);
        this.allowedHosts = Set.copyOf(allowedHosts);
    }

    /** The answer to a browser that asks whether it may send a request to {@code path}. It carries no key. */
    static Route preflight(String path) {
        return new Route(
                "OPTIONS",
                path,
                call -> completedFuture(new Reply(
                        204,
                        Map.of(
                                "Access-Control-Allow-Methods", "GET, POST, DELETE",
                                "Access-Control-Allow-Headers",
                                        call.header("Access-Control-Request-Headers")
                                                .orElse("Authorization"),
                                "Access-Control-Max-Age", "600"),
                        List.of())));
    }

    /** Checks Host and Origin, and adds the CORS headers. */
    Route guard(Route route) {
        return new Route(route.method(), route.path(), call -> {
            if (exposure == Exposure.LOOPBACK && !isOwnHost(host(call))) {
                return refuse("The host " + FetchException.quote(host(call))
                        + " is not this server's. Add it to OMNIFEED_ALLOWED_HOSTS, or set OMNIFEED_API_KEY.");
            }
            String origin = call.header("Origin").orElse(null);
            if (origin == null) {
                return route.endpoint().apply(call);
            }
            if (!isAllowed(origin.toLowerCase(Locale.ROOT), call)) {
                return refuse("The origin " + FetchException.quote(origin)
                        + " may not call this server. Add it to OMNIFEED_ALLOWED_ORIGINS.");
            }
            return Futures.map(route.endpoint().apply(call), reply -> sharedWith(origin, reply));
        });
    }

    /** Refuses another site's images and frames, which carry no Origin, for a route that no key protects. */
    static Route refuseEmbedding(Route route) {
        return new Route(route.method(), route.path(), call -> {
            boolean embedded = call.header("Sec-Fetch-Site").orElse("").equals("cross-site")
                    && call.header("Origin").isEmpty();
            return embedded
                    ? refuse("Another site's page may not link to or embed this route.")
                    : route.endpoint().apply(call);
        });
    }

    private boolean isAllowed(String origin, Call call) {
        if (allowedOrigins.contains(origin) || allowedOrigins.contains("*")) {
            return true;
        }
        if (!origin.startsWith("http://") && !origin.startsWith("https://")) {
            return false;
        }
        String authority = origin.substring(origin.indexOf("//") + 2);
        // The console's own requests. Without a key, a name that a stranger has pointed at us would look the same.
        boolean sameOrigin =
                authority.equalsIgnoreCase(host(call)) && (exposure == Exposure.KEY || isOwnHost(authority));
        return sameOrigin || isLoopback(withoutPort(authority));
    }

    /** Whether nobody else's DNS can have led a browser here under this name. */
    private boolean isOwnHost(String authority) {
        if (authority.equals(lastOwnHost)) {
            return true;
        }
        String name = withoutPort(authority.toLowerCase(Locale.ROOT));
        boolean own = name.isEmpty()
                || isLoopback(name)
                || name.equals("host.docker.internal")
                || allowedHosts.contains(name)
                || InetAddresses.isUriInetAddress(name);
        if (own) {
            lastOwnHost = authority;
        }
        return own;
    }

    private static boolean isLoopback(String name) {
        return name.equals("localhost")
                || name.endsWith(".localhost")
                || (InetAddresses.isUriInetAddress(name)
                        && InetAddresses.forUriString(name).isLoopbackAddress());
    }

    private static String withoutPort(String authority) {
        int colon = authority.lastIndexOf(':');
        return colon > authority.lastIndexOf(']') ? authority.substring(0, colon) : authority;
    }

    private static String host(Call call) {
        return call.header("Host").orElse("");
    }

    private static Reply sharedWith(String origin, Reply reply) {
        String vary = reply.headers().get("Vary");
        return reply.withHeader("Access-Control-Allow-Origin", origin)
                .withHeader("Access-Control-Expose-Headers", "*")
                .withHeader("Vary", vary == null ? "Origin" : vary + ", Origin");
    }

    private static CompletableFuture<Reply> refuse(String detail) {
        return completedFuture(Problems.of(403, "forbidden", detail));
    }
}
