package io.fetchcache.app.wiring;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.support.Futures;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a dispatcher on the thread of its first caller. */
final class LazyDispatcher implements Dispatcher {
    private final Capabilities capabilities;
    private final Supplier<Dispatcher> builder;
    private @Nullable Dispatcher built;

    /** @param capabilities those that the dispatcher will have, so that they can be listed before it is built */
    LazyDispatcher(Capabilities capabilities, Supplier<Dispatcher> builder) {
        this.capabilities = capabilities;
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
    public Capabilities capabilities() {
        return capabilities;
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
