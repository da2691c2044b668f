package io.fetchcache.app.server;

import io.fetchcache.transport.Route;
import java.util.List;

/**
 * Routes for the server to mount. It adds the access rules, metrics and spans. Their endpoints run on network threads
 * and must never block.
 *
 * @param needsKey whether callers must send the API key, when one is set
 */
public record Routes(Part part, boolean needsKey, List<Route> routes) {

    public static Routes authenticated(Part part, List<Route> routes) {
        return new Routes(part, true, routes);
    }

    public static Routes open(Part part, List<Route> routes) {
        return new Routes(part, false, routes);
    }

    /** Decides which address serves a route, and its {@code server} label in metrics. */
    public enum Part {
        MAIN("loader"),
        MCP("mcp"),
        METRICS("obs"),
        /** Served on every address. */
        HEALTH("obs");

        final String label;

        Part(String label) {
            this.label = label;
        }
    }
}
