package io.fetchcache.adapter.http;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Jobs;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.transport.Route;
import java.util.List;
import java.util.stream.Stream;

/**
 * The REST API: {@code /v1/fetch}, {@code /v1/jobs} and their OpenAPI documents. Immutable and thread-safe. It checks
 * no credentials; whoever mounts the routes does.
 *
 * <pre>{@code
 * Javalin.create(config -> config.registerPlugin(JavalinRoutes.of(RestApi.of(dispatcher).routes()))).start(8080);
 * }</pre>
 */
public final class RestApi {
    private final List<Route> routes;

    private RestApi(List<Route> operations, OpenApi openApi) {
        this.routes = concat(operations, openApi.routes());
    }

    /** The API without background jobs. */
    public static RestApi of(Dispatcher dispatcher) {
        return new RestApi(
                new FetchEndpoints(dispatcher, new Excerpts()).routes(),
                new OpenApi("/v1/fetch"::equals, dispatcher.capabilities()));
    }

    /**
     * The API with background jobs; closing {@code jobs} is left to the caller. Its {@code /openapi.json} also describes
     * the purge, health and metrics routes, which the fetchcache server mounts beside it.
     */
    public static RestApi of(Dispatcher dispatcher, Jobs jobs) {
        return of(dispatcher, jobs, new Excerpts());
    }

    /** The same, sharing the indexes of {@code excerpts} with other transports. */
    public static RestApi of(Dispatcher dispatcher, Jobs jobs, Excerpts excerpts) {
        return new RestApi(
                concat(
                        new FetchEndpoints(dispatcher, excerpts).routes(),
                        new JobEndpoints(jobs, dispatcher.capabilities(), excerpts).routes()),
                new OpenApi(path -> true, dispatcher.capabilities()));
    }

    /** Every route, for {@link JavalinRoutes} to mount. */
    public List<Route> routes() {
        return routes;
    }

    private static List<Route> concat(List<Route> first, List<Route> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
