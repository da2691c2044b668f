package io.fetchcache.app.wiring;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a dispatcher on the thread of its first caller. */
final class LazyDispatcher implements Dispatcher {
    private final Supplier<Dispatcher> builder;
    private @Nullable Dispatcher built;

    LazyDispatcher(Supplier<Dispatcher> builder) {
        this.builder = builder;
    }

    @Override
    public CompletableFuture<Document> dispatch(FetchRequest request) {
        return Futures.attempt(() -> built().dispatch(request));
    }

    @Override
    public FetchRequest resolve(FetchRequest request) {
        return built().resolve(request);
    }

    @Override
    public boolean caches() {
        return built().caches();
    }

    private synchronized Dispatcher built() {
        if (built == null) {
            built = builder.get();
        }
        return built;
    }
}
