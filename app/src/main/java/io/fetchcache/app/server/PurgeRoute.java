package io.fetchcache.app.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.adapter.http.Arguments;
import io.fetchcache.adapter.http.Problems;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.FetchException;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;

/** {@code DELETE /v1/cache}. It is here and not with the REST API, because no transport knows of the cache. */
public final class PurgeRoute {
    private PurgeRoute() {}

    public static Route of(CachingDispatcher cache) {
        return new Route(
                "DELETE",
                "/v1/cache",
                call -> Futures.branch(
                        Futures.attempt(() ->
                                cache.purge(Arguments.inQuery(call).request().url())),
                        purged -> completedFuture(Reply.empty(204)),
                        failure -> completedFuture(problem(failure))));
    }

    private static Reply problem(Throwable failure) {
        if (failure instanceof BackendException) {
            return Problems.of(
                    503,
                    "unavailable",
                    "Only this replica was cleared, because Redis cannot be reached. Purge again when it is back.");
        }
        return Problems.of(FetchException.from(failure));
    }
}
