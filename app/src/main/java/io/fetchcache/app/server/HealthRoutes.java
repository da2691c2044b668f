package io.fetchcache.app.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.List;

/** The health checks. They ignore Redis and other upstreams, since no request fails for lack of the cache. */
final class HealthRoutes {
    private volatile boolean stopping;

    RouteGroup routes() {
        return RouteGroup.open(
                RouteGroup.Service.HEALTH,
                List.of(
                        probe("/livez", "alive"),
                        probe("/readyz", "ready"),
                        probe("/healthz", "ready"),
                        probe("/health", "ready")));
    }

    void startStopping() {
        stopping = true;
    }

    private Route probe(String path, String healthy) {
        return new Route(
                "GET", path, call -> completedFuture(stopping ? status(503, "shutting_down") : status(200, healthy)));
    }

    private static Reply status(int code, String status) {
        return Reply.of(code, Reply.JSON, "{\"status\":\"" + status + "\"}");
    }
}
