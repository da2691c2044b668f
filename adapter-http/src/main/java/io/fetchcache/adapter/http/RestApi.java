package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Jobs;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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
    private final List<Route> operations;
    private final OpenApi.Scope scope;

    private RestApi(List<Route> operations, OpenApi.Scope scope) {
        this.operations = operations;
        this.scope = scope;
    }

    /** The API without background jobs. */
    public static RestApi of(Dispatcher dispatcher) {
        return new RestApi(new FetchEndpoints(dispatcher).routes(), OpenApi.Scope.FETCH);
    }

    /**
     * The API with background jobs; closing {@code jobs} is left to the caller. Its {@code /openapi.json} also describes
     * the purge, health and metrics routes, which the fetchcache server mounts beside it.
     */
    public static RestApi of(Dispatcher dispatcher, Jobs jobs) {
        return new RestApi(
                concat(new FetchEndpoints(dispatcher).routes(), new JobEndpoints(jobs).routes()), OpenApi.Scope.SERVER);
    }

    /** Every route. Each answers a failed fetch or a bad request with one of the {@link Problems}. */
    public List<Route> routes() {
        return concat(operations, new OpenApi(scope).routes()).stream()
                .map(route -> new Route(route.method(), route.path(), call -> answer(route, call)))
                .toList();
    }

    // Done here and not left to the server, so that whatever decorates a route sees the status that is sent.
    private static CompletableFuture<Reply> answer(Route route, Call call) {
        return Futures.recover(
                Futures.attempt(() -> route.endpoint().apply(call)),
                failure -> failure instanceof FetchException foreseen
                        ? completedFuture(Problems.of(foreseen))
                        : failedFuture(failure));
    }

    private static List<Route> concat(List<Route> first, List<Route> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
