package io.fetchcache.app.server;

import io.fetchcache.app.settings.ListenAddress;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Panics;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.server.AccessRules;
import io.fetchcache.server.JettyServer;
import io.fetchcache.server.MountedRoute;
import io.fetchcache.server.RequestMetrics;
import io.fetchcache.server.RouteHandler;
import io.fetchcache.support.Futures;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves each {@link RouteGroup} on its configured address, and shuts down gracefully. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);

    private final Settings settings;
    private final Telemetry telemetry;
    private final MemoryBudget memory;
    private final RequestMetrics metrics;
    private final HealthRoutes health = new HealthRoutes();
    private final List<RouteGroup> groups = new ArrayList<>();
    private final List<JettyServer> listeners = new ArrayList<>();

    public WebServer(Settings settings, Telemetry telemetry, MemoryBudget memory, Collection<RouteGroup> routes) {
        this.settings = settings;
        this.telemetry = telemetry;
        this.memory = memory;
        Panics panics = new Panics(telemetry.meter());
        this.metrics = new RequestMetrics(telemetry, () -> panics.count("http"));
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
            JettyServer listener = new JettyServer(binding.open(), handlerFor(binding));
            listeners.add(listener);
            ListenAddress address = new ListenAddress(binding.address().host(), listener.port());
            LOG.info("fetchcache {} listens on {} ({}).", Version.NUMBER, address, binding.setting());
            if (!binding.isLoopback()
                    && settings.given(SettingDefinitions.API_KEY).isEmpty()) {
                LOG.warn(
                        "Anyone who reaches {} can use it, because {} is set.",
                        address,
                        SettingDefinitions.DEV_NO_AUTH);
            }
        }
    }

    /** Drops readiness, lets the requests in progress finish within the drain time, and stops listening. */
    @Override
    public synchronized void close() {
        if (listeners.isEmpty()) {
            return;
        }
        health.startStopping();
        Timer.SYSTEM.after(settings.get(SettingDefinitions.SHUTDOWN_DELAY)).join();
        Duration limit = settings.get(SettingDefinitions.DRAIN_TIMEOUT);
        CompletableFuture<?> drained =
                Futures.all(listeners.stream().map(JettyServer::drain).toList());
        CompletableFuture.anyOf(drained, Timer.SYSTEM.after(limit)).join();
        if (!drained.isDone()) {
            LOG.warn("Cutting off the requests that did not finish within {}.", SettingDefinitions.DRAIN_TIMEOUT);
        }
        listeners.forEach(JettyServer::close);
        listeners.clear();
    }

    private RouteHandler handlerFor(Binding binding) {
        AccessRules access = new AccessRules(
                settings.given(SettingDefinitions.API_KEY),
                binding.isLoopback(),
                Set.copyOf(settings.get(SettingDefinitions.ALLOWED_HOSTS)),
                Set.copyOf(settings.get(SettingDefinitions.ALLOWED_ORIGINS)),
                new AccessRules.Names(
                        SettingDefinitions.API_KEY.toString(),
                        SettingDefinitions.ALLOWED_HOSTS.toString(),
                        SettingDefinitions.ALLOWED_ORIGINS.toString()));
        List<MountedRoute> routes = groups.stream()
                .filter(group -> binding.services().contains(group.service()))
                .sorted(Comparator.comparing(RouteGroup::service))
                .flatMap(group -> group.routes().stream())
                .toList();
        return RouteHandler.of(routes, access, metrics, telemetry, memory);
    }
}
