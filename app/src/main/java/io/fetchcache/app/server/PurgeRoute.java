package io.fetchcache.app.server;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.adapter.http.Arguments;
import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;

/** {@code DELETE /v1/cache}. It is here and not with the REST API, because no transport knows of the cache. */
public final class PurgeRoute {
    private static final String ONLY_THIS_REPLICA =
            "Only this replica was cleared, because the shared store is away or refuses it. Purge again when that is mended.";

    private PurgeRoute() {}

    public static Route of(CachingDispatcher cache) {
        Arguments arguments = new Arguments(cache.capabilities());
        return new Route(
                "DELETE",
                "/v1/cache",
                call -> Futures.branch(
                        cache.purge(arguments.inQuery(call).request().url()),
                        purged -> completedFuture(Reply.empty(204)),
                        failure -> failure instanceof BackendException
                                ? completedFuture(Problems.of(503, ONLY_THIS_REPLICA))
                                : failedFuture(failure)));
    }
}
