package io.fetchcache.server;

import io.fetchcache.transport.Route;

/**
 * A route, with what the server needs to know about it.
 *
 * @param server the value of the {@code server} label in its metrics
 * @param needsKey whether callers must send the API key, when one is set
 */
public record MountedRoute(Route route, String server, boolean needsKey) {}
