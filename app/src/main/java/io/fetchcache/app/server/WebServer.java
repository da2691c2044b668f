package io.fetchcache.app.server;

import io.fetchcache.app.server.Addresses.Binding;
import io.fetchcache.app.server.BrowserRules.Exposure;
import io.fetchcache.app.settings.Catalog;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.RouteMetrics;
import io.fetchcache.app.telemetry.RouteSpans;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.support.Futures;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves {@link Routes} on the configured addresses, behind the access rules. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);

    private final Settings settings;
    private final Telemetry telemetry;
    private final RouteMetrics metrics;
    private final Health health = new Health();
    private final List<Routes> groups = new ArrayList<>();
    private final List<Listener> listeners = new ArrayList<>();

    public WebServer(Settings settings, Telemetry telemetry, Collection<Routes> routes) {
        this.settings = settings;
        this.telemetry = telemetry;
        this.metrics = new RouteMetrics(telemetry.meter());
        groups.addAll(routes);
        groups.add(health.routes());
    }

    /**
     * Starts to listen.
     *
     * @throws IOException if an address cannot be used; the message is for the operator
     */
    public synchronized void start(List<Binding> bindings) throws IOException {
        // The main address last: whoever sees it ready may use the others.
        for (int i = bindings.size() - 1; i >= 0; i--) {
            Binding binding = bindings.get(i);
            Exposure exposure = Addresses.exposure(binding, settings);
            Listener listener = new Listener(binding, routesOf(binding, exposure), metrics.unrouted(binding.label()));
            listeners.add(listener);
            LOG.info("fetchcache {} listens on {} ({}).", Version.NUMBER, listener.address(), binding.setting());
            if (exposure == Exposure.NOTHING) {
                LOG.warn(
                        "Anyone who reaches {} can use it, because {} is set.",
                        listener.address(),
                        Catalog.DEV_NO_AUTH);
            }
        }
    }

    /** Drops readiness, lets the requests in hand finish within the drain time, and stops listening. */
    @Override
    public synchronized void close() {
        if (listeners.isEmpty()) {
            return;
        }
        health.startStopping();
        Timer.SYSTEM.after(settings.get(Catalog.SHUTDOWN_DELAY)).join();
        Duration limit = settings.get(Catalog.DRAIN_TIMEOUT);
        CompletableFuture<?> drained =
                Futures.all(listeners.stream().map(Listener::drain).toList());
        CompletableFuture.anyOf(drained, Timer.SYSTEM.after(limit)).join();
        if (!drained.isDone()) {
            LOG.warn("Cutting off the requests that did not finish within {}.", Catalog.DRAIN_TIMEOUT);
        }
        listeners.forEach(Listener::stop);
        listeners.clear();
    }

    private List<Route> routesOf(Binding binding, Exposure exposure) {
        BrowserRules browsers =
                new BrowserRules(exposure, settings.get(Catalog.ALLOWED_ORIGINS), settings.get(Catalog.ALLOWED_HOSTS));
        Optional<ApiKey> key = settings.given(Catalog.API_KEY).map(ApiKey::new);
        List<Route> mounted = new ArrayList<>();
        Set<String> paths = new HashSet<>();
        for (Routes group : groups) {
            if (!binding.parts().contains(group.part())) {
                continue;
            }
            for (Route route : group.routes()) {
                Route guarded = route;
                if (group.needsKey()) {
                    // Open routes get no span: probes and scrapes would drown the requests that matter.
                    Route traced = RouteSpans.trace(telemetry, route);
                    guarded = key.isPresent() ? key.get().guard(traced) : BrowserRules.refuseEmbedding(traced);
                }
                mounted.add(metrics.measure(group.part().label, browsers.guard(guarded)));
                if (paths.add(route.path())) {
                    mounted.add(browsers.guard(BrowserRules.preflight(route.path())));
                }
            }
        }
        return mounted;
    }
}
