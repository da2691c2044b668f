package io.fetchcache.cache.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.support.Futures;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A whole cache on a {@link FakeStore}. Its fetches take the host's turn, and then stay open until a test ends them. */
final class FakeReplica {
    static final String URL = "https://site.test/page";
    static final EngineOptions NO_CACHE = EngineOptions.NONE.with(Option.NO_CACHE, true);

    final FakeStore.Connection connection;
    final Failover backend;
    final CachingDispatcher cache;
    final List<CompletableFuture<Document>> fetches = new ArrayList<>();

    FakeReplica(FakeStore store) {
        connection = store.new Connection();
        backend = new Failover(
                connection.backend(), MemoryBackend.builder().clock(store.time).build(), name -> {});
        Dispatcher origin =
                request -> Futures.then(backend.hostGate().tryTurn("site.test", Duration.ofMillis(250)), turn -> {
                    fetches.add(new CompletableFuture<>());
                    return lastFetch();
                });
        cache = CachingDispatcher.builder(origin)
                .backend(backend)
                .clock(store.time)
                .timer(store.time)
                .build();
    }

    CompletableFuture<Document> ask() {
        return ask(EngineOptions.NONE);
    }

    CompletableFuture<Document> ask(EngineOptions options) {
        return cache.dispatch(FetchRequest.of(URL, options));
    }

    CompletableFuture<Document> lastFetch() {
        return fetches.get(fetches.size() - 1);
    }

    void answer(String text) {
        lastFetch().complete(Document.markdown(text));
    }

    /** Asks, has the origin answer {@code text} if it is asked, and gives what was served and how. */
    String read(EngineOptions options, String text) {
        CompletableFuture<Document> request = ask(options);
        if (!request.isDone()) {
            answer(text);
        }
        return served(request);
    }

    String read(String text) {
        return read(EngineOptions.NONE, text);
    }

    static String served(CompletableFuture<Document> request) {
        assertThat(request).isCompleted();
        return request.join().metadata().get(Metadata.CACHE) + " "
                + request.join().text();
    }
}
