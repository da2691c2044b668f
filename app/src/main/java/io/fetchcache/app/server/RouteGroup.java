package io.fetchcache.app.server;

import io.fetchcache.app.settings.ListenAddress;
import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.server.MountedRoute;
import io.fetchcache.transport.Route;
import java.util.List;

/** Routes that share an address. Their endpoints run on network threads and must never block. */
public record RouteGroup(Service service, List<MountedRoute> routes) {

    /** Routes that need the API key, when one is set. */
    public static RouteGroup authenticated(Service service, List<Route> routes) {
        return of(service, true, routes);
    }

    public static RouteGroup open(Service service, List<Route> routes) {
        return of(service, false, routes);
    }

    private static RouteGroup of(Service service, boolean needsKey, List<Route> routes) {
        return new RouteGroup(
                service,
                routes.stream()
                        .map(route -> new MountedRoute(route, service.label, needsKey))
                        .toList());
    }

    /** Decides which address serves a route, and its {@code server} label in metrics. */
    @SuppressWarnings("ImmutableEnumChecker") // A Setting never changes.
    public enum Service {
        MAIN("loader", SettingDefinitions.LISTEN_ADDR),
        MCP("mcp", SettingDefinitions.MCP_LISTEN_ADDR),
        METRICS("obs", SettingDefinitions.METRICS_ADDR),
        /** Served on every other address too. */
        HEALTH("obs", SettingDefinitions.LISTEN_ADDR);

        private final String label;
        final Setting<ListenAddress> address;

        Service(String label, Setting<ListenAddress> address) {
            this.label = label;
            this.address = address;
        }
    }
}
