package io.fetchcache.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * Keeps other sites' pages from using the server through a visitor's browser, and gives the allowed ones their CORS
 * headers. Jetty's CrossOriginHandler would only withhold those headers, and let the request run.
 */
final class BrowserCheck implements Interceptors.Interceptor {
    private static final Pattern IP_ADDRESS = Pattern.compile("\\d+(\\.\\d+){3}|\\[[0-9a-f:.]+]");
    private static final Pattern LOOPBACK = Pattern.compile("(.+\\.)?localhost|127(\\.\\d+){3}|\\[::1]");

    private final AccessRules access;
    private final boolean hasKey;

    BrowserCheck(AccessRules access) {
        this.access = access;
        this.hasKey = access.apiKey().isPresent();
    }

    @Override
    public CompletableFuture<Reply> intercept(Exchange exchange) {
        String host = exchange.header("Host").orElse("");
        if (!hasKey && access.loopback() && !isOwnHost(host)) {
            return refuse("The host " + FetchException.quote(host) + " is not this server's. Add it to "
                    + access.names().allowedHosts() + ", or set "
                    + access.names().apiKey() + ".");
        }
        String origin = exchange.header("Origin").orElse(null);
        if (origin == null) {
            return isEmbedded(exchange)
                    ? refuse("Another site's page may not link to or embed this route.")
                    : exchange.proceed();
        }
        if (!isAllowed(origin.toLowerCase(Locale.ROOT), host)) {
            return refuse("The origin " + FetchException.quote(origin) + " may not call this server. Add it to "
                    + access.names().allowedOrigins() + ".");
        }
        boolean isPreflight = exchange.request().getMethod().equals("OPTIONS");
        return Futures.map(
                isPreflight ? completedFuture(preflight(exchange)) : exchange.proceed(),
                reply -> sharedWith(origin, reply));
    }

    /** Another site's images, frames and links carry no Origin. They matter only where no key would stop them. */
    private boolean isEmbedded(Exchange exchange) {
        return !hasKey
                && exchange.mounted().needsKey()
                && exchange.header("Sec-Fetch-Site").orElse("").equals("cross-site");
    }

    private boolean isAllowed(String origin, String host) {
        if (access.allowedOrigins().contains(origin) || access.allowedOrigins().contains("*")) {
            return true;
        }
        if (!origin.startsWith("http://") && !origin.startsWith("https://")) {
            return false;
        }
        String authority = origin.substring(origin.indexOf("//") + 2);
        // These are the console's own requests. Without a key, a stranger's name that points here would look the same.
        boolean sameOrigin = authority.equalsIgnoreCase(host) && (hasKey || isOwnHost(authority));
        return sameOrigin || LOOPBACK.matcher(withoutPort(authority)).matches();
    }

    /** Whether this is a name that no stranger's DNS can point at this server. The usual ones are tried first. */
    private boolean isOwnHost(String authority) {
        String name = withoutPort(authority.toLowerCase(Locale.ROOT));
        return name.equals("127.0.0.1")
                || name.equals("localhost")
                || name.isEmpty()
                || name.equals("host.docker.internal")
                || access.allowedHosts().contains(name)
                || name.endsWith(".localhost")
                || IP_ADDRESS.matcher(name).matches();
    }

    private static String withoutPort(String authority) {
        int colon = authority.lastIndexOf(':');
        return colon > authority.lastIndexOf(']') ? authority.substring(0, colon) : authority;
    }

    /** The answer to a browser that asks, without the key, whether it may send a request. */
    private static Reply preflight(Exchange exchange) {
        String headers = exchange.header("Access-Control-Request-Headers").orElse("Authorization");
        return Reply.empty(204)
                .withHeader("Access-Control-Allow-Methods", "GET, POST, DELETE")
                .withHeader("Access-Control-Allow-Headers", headers)
                .withHeader("Access-Control-Max-Age", "600");
    }

    private static Reply sharedWith(String origin, Reply reply) {
        String vary = reply.headers().get("Vary");
        return reply.withHeader("Access-Control-Allow-Origin", origin)
                .withHeader("Access-Control-Expose-Headers", "*")
                .withHeader("Vary", vary == null ? "Origin" : vary + ", Origin");
    }

    private static CompletableFuture<Reply> refuse(String detail) {
        return completedFuture(Problems.of(403, detail));
    }
}
