/**
 * The web server, on Jetty. It answers any transport's routes and knows none of them.
 *
 * <p>{@link io.fetchcache.server.JettyServer} listens, {@link io.fetchcache.server.RouteHandler} finds a request's
 * route, and {@code Interceptors} lists, in order, everything that happens to the request from there.
 */
@NullMarked
package io.fetchcache.server;

import org.jspecify.annotations.NullMarked;
