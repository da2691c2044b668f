package io.fetchcache.app.server;

import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** {@code GET /metrics}. */
public final class MetricsRoute {
    private MetricsRoute() {}

    public static Route of(Telemetry telemetry) {
        // A scrape takes milliseconds, for which a network thread would hold up its cache hits.
        Executor scraper = DaemonThreads.atMost(1, "metrics");
        return new Route(
                "GET",
                "/metrics",
                call -> CompletableFuture.supplyAsync(
                        () -> Reply.of(
                                200, Telemetry.PROMETHEUS_CONTENT_TYPE, List.of(ByteBuffer.wrap(telemetry.scrape()))),
                        scraper));
    }
}
