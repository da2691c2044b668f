package io.fetchcache.engine.core;

import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.core.address.Proxies;
import java.io.IOException;
import java.net.Proxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.Dns;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Protocol;
import okhttp3.Request;
import okhttp3.Response;

/** The OkHttp clients, made on first use: one for each route, with a connection pool of its own. */
final class HttpClients {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(15);
    private static final int IDLE_CONNECTIONS = 32;
    private static final long IDLE_SECONDS = 30;
    private static final String RETRY_AFTER = "Retry-After";
    private static final String HIDDEN_RETRY_AFTER = "Fetchcache-Retry-After";

    /** A pooled socket skips the guard, so trusted and guarded requests must never share a route. */
    record Route(boolean trusted, Optional<Proxies.Server> proxy) {}

    /** A request's tag that is told of each time it is written to a connection. */
    interface AttemptListener {
        void onAttempt();
    }

    private final AddressGuard guard;
    private final Dns dns;
    private final Map<Route, OkHttpClient> clients = new ConcurrentHashMap<>();
    private volatile boolean closed;

    HttpClients(AddressGuard guard, Dns dns) {
        this.guard = guard;
        this.dns = dns;
    }

    OkHttpClient clientFor(Route route) {
        return clients.computeIfAbsent(route, this::newClient);
    }

    void close() {
        closed = true;
        for (OkHttpClient client : clients.values()) {
            client.dispatcher().cancelAll();
            client.connectionPool().evictAll();
        }
    }

    private OkHttpClient newClient(Route route) {
        OkHttpClient.Builder client = new OkHttpClient.Builder()
                .connectionPool(new ConnectionPool(IDLE_CONNECTIONS, IDLE_SECONDS, TimeUnit.SECONDS))
                .dns(dns)
                // Not a ProxySelector: OkHttp goes direct for hosts that java.net.URI cannot read, such as a_b.example.
                .proxy(route.proxy().map(Proxies.Server::proxy).orElse(Proxy.NO_PROXY))
                // Over HTTP/2, bodies are buffered outside our budget, and a dead connection outlives a cancel.
                .protocols(List.of(Protocol.HTTP_1_1))
                .followRedirects(false)
                .connectTimeout(CONNECT_TIMEOUT)
                // The session's deadline cancels the call.
                .readTimeout(Duration.ZERO)
                .writeTimeout(Duration.ZERO)
                .addInterceptor(this::call)
                .addNetworkInterceptor(chain -> attempt(chain, route));
        if (!route.trusted() && route.proxy().isEmpty()) {
            client.socketFactory(guard.sockets());
        }
        route.proxy()
                .flatMap(Proxies.Server::authorization)
                .ifPresent(credentials -> client.proxyAuthenticator((unused, challenge) -> {
                    Request request = challenge.request();
                    return request.method().equals("CONNECT") && request.header("Proxy-Authorization") == null
                            ? request.newBuilder()
                                    .header("Proxy-Authorization", credentials)
                                    .build()
                            : null;
                }));
        return client.build();
    }

    private Response call(Interceptor.Chain chain) throws IOException {
        if (closed) {
            // It began too late for close() to see it.
            chain.call().cancel();
        }
        return renaming(chain.proceed(chain.request()), HIDDEN_RETRY_AFTER, RETRY_AFTER);
    }

    private static Response attempt(Interceptor.Chain chain, Route route) throws IOException {
        Request request = chain.request();
        AttemptListener listener = request.tag(AttemptListener.class);
        if (listener != null) {
            listener.onAttempt();
        }
        Optional<String> credentials = route.proxy().flatMap(Proxies.Server::authorization);
        // Inside a tunnel the origin would read the header; there it goes on the CONNECT alone.
        if (credentials.isPresent() && !request.isHttps()) {
            request = request.newBuilder()
                    .header("Proxy-Authorization", credentials.get())
                    .build();
        }
        // OkHttp would repeat a request outside the host's budget on "Retry-After: 0", and throw on a huge number.
        return renaming(chain.proceed(request), RETRY_AFTER, HIDDEN_RETRY_AFTER);
    }

    private static Response renaming(Response response, String from, String to) {
        String value = response.header(from);
        return value == null
                ? response
                : response.newBuilder().removeHeader(from).header(to, value).build();
    }
}
