package io.fetchcache.app.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.app.telemetry.RecentRequests;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Jobs;
import io.fetchcache.domain.Urls;
import io.fetchcache.engine.core.HeldHost;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What the console shows of this replica. It is the console's own format, and no part of the REST API. */
public final class ConsoleStatus {
    private static final int MAX_HELD_HOSTS = 50;

    private final String instance = UUID.randomUUID().toString().substring(0, 8);
    private final Dispatcher cache;
    private final Backend backend;
    private final UpstreamClient upstream;
    private final Jobs jobs;
    private final Telemetry telemetry;

    public ConsoleStatus(Dispatcher cache, Backend backend, UpstreamClient upstream, Jobs jobs, Telemetry telemetry) {
        this.cache = cache;
        this.backend = backend;
        this.upstream = upstream;
        this.jobs = jobs;
        this.telemetry = telemetry;
    }

    public Route route() {
        return new Route(
                "GET",
                "/console/status",
                call -> completedFuture(
                        Reply.of(200, Reply.JSON, JsonMapper.shared().writeValueAsString(now()))));
    }

    private ObjectNode now() {
        RecentRequests recent = telemetry.recent();
        return JsonMapper.shared()
                .createObjectNode()
                .put("instance", instance)
                .put("version", Version.NUMBER)
                .put("backend", cache.caches() ? backend.name() : "off")
                .putPOJO("totals", telemetry.requests().totals())
                .putPOJO("hit_timing", recent.hitTiming())
                .putPOJO("fetch_timing", recent.fetchTiming())
                .putPOJO(
                        "latest",
                        recent.latest().stream().map(ConsoleStatus::describe).toList())
                .putPOJO(
                        "failures",
                        recent.latestFailures().stream()
                                .map(ConsoleStatus::describe)
                                .toList())
                .putPOJO("held_hosts", heldHosts())
                .putPOJO("jobs", jobs.statistics())
                .putPOJO("trouble", backend instanceof Failover failover ? trouble(failover) : null);
    }

    private record Trouble(String title, String cause, String fix) {}

    private static @Nullable Trouble trouble(Failover failover) {
        FleetStatus status = failover.status();
        String store = failover.sharedName().equals("redis") ? "Redis" : "The disk cache";
        String title = switch (status.state()) {
            case CONNECTING -> null;
            case CONNECTED ->
                status.cause().isEmpty() ? null : store + " holds the cache, but refuses some of what replicas share";
            case AWAY -> store + " is away, so this replica is serving from its own memory for now";
            case REFUSED -> store + " cannot be used, so this replica caches in memory until it restarts";
        };
        return title == null ? null : new Trouble(title, status.cause(), status.fix());
    }

    /** Anyone with the key sees every caller's requests, so their credentials and query values are left out. */
    private static ObjectNode describe(RecentRequests.Request request) {
        FetchException error = request.error();
        return JsonMapper.shared()
                .createObjectNode()
                .put("time", request.endMillis())
                .put("tenant", request.tenant())
                .put("url", Urls.redact(request.url()))
                .put("outcome", request.outcome())
                .put("nanos", request.nanos())
                .put("reason", error == null ? null : error.reason().toString())
                .put("cause", error == null ? null : error.getMessage());
    }

    private List<?> heldHosts() {
        return upstream.heldHosts().stream()
                .sorted(Comparator.comparing(HeldHost::remaining).reversed())
                .limit(MAX_HELD_HOSTS)
                .map(held ->
                        Map.of("host", held.host(), "seconds", held.remaining().toSeconds() + 1))
                .toList();
    }
}
