package io.fetchcache.app.console;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.ImmutableMap;
import io.fetchcache.app.telemetry.Traffic;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Jobs;
import io.fetchcache.engine.core.HeldHost;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** What the console shows of this replica. It is the console's own format, and no part of the REST API. */
public final class ConsoleStatus {
    private static final int MOST_HELD_HOSTS = 50;

    private final String instance = UUID.randomUUID().toString();
    private final Dispatcher cache;
    private final Backend backend;
    private final UpstreamClient upstream;
    private final Jobs jobs;
    private final Traffic traffic;

    public ConsoleStatus(Dispatcher cache, Backend backend, UpstreamClient upstream, Jobs jobs, Traffic traffic) {
        this.cache = cache;
        this.backend = backend;
        this.upstream = upstream;
        this.jobs = jobs;
        this.traffic = traffic;
    }

    public Route route() {
        return new Route(
                "GET",
                "/console/status",
                call -> completedFuture(
                        Reply.of(200, Reply.JSON, new JsonOutput().object(now()).buffers())));
    }

    private Map<String, Object> now() {
        Map<String, Object> status = new HashMap<>(Map.of(
                "instance",
                instance,
                "version",
                Version.NUMBER,
                "backend",
                cache.caches() ? backend.name() : "off",
                "traffic",
                traffic(),
                "held_hosts",
                heldHosts(),
                "jobs",
                jobs()));
        if (backend instanceof Failover failover) {
            trouble(failover.status()).ifPresent(trouble -> status.put("trouble", trouble));
        }
        return status;
    }

    private static Optional<Map<String, String>> trouble(FleetStatus status) {
        Optional<String> title = switch (status.state()) {
            case CONNECTING, CONNECTED -> Optional.empty();
            case AWAY -> Optional.of("Redis is away, so this replica is serving from its own memory for now");
            case REFUSED -> Optional.of("Redis cannot be used, so this replica caches in memory until it restarts");
        };
        return title.map(text -> Map.of("title", text, "cause", status.cause(), "fix", status.fix()));
    }

    private Map<String, Object> traffic() {
        return Map.of(
                "hits", traffic.hits().count(),
                "hit_us", traffic.hits().microseconds(),
                "fetches", traffic.fetches().count(),
                "fetch_us", traffic.fetches().microseconds());
    }

    private List<?> heldHosts() {
        return upstream.heldHosts().stream()
                .sorted(Comparator.comparing(HeldHost::remaining).reversed())
                .limit(MOST_HELD_HOSTS)
                .map(held ->
                        Map.of("host", held.host(), "seconds", held.remaining().toSeconds() + 1))
                .toList();
    }

    private ImmutableMap<String, Object> jobs() {
        Jobs.Statistics counts = jobs.statistics();
        return ImmutableMap.of(
                "queued", counts.queued(),
                "running", counts.running(),
                "submitted", counts.submitted(),
                "joined", counts.joined(),
                "done", counts.done(),
                "failed", counts.failed(),
                "cancelled", counts.cancelled());
    }
}
