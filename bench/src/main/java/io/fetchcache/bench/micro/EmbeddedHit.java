package io.fetchcache.bench.micro;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.engine.core.EngineRouter;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A hit on 64 KiB through the cache as a library, with URLs resolved as the server resolves them. */
@State(Scope.Thread)
public class EmbeddedHit {
    @Param({"1", "500", "50000"})
    public int keys;

    private final EngineRouter router = Keys.router();
    private Document document = Document.markdown("");
    private int fetches;
    private final Dispatcher cache = CachingDispatcher.builder(new Source())
            // All keys share one text, which the backend counts for each.
            .backend(MemoryBackend.builder().maxBytes(1L << 40).build())
            .build();
    private char[][] urls = {};
    private int next;

    private final class Source implements Dispatcher {
        @Override
        public CompletableFuture<Document> dispatch(FetchRequest request) {
            fetches++;
            return completedFuture(document);
        }

        @Override
        public FetchRequest resolve(FetchRequest request) {
            return router.resolve(request);
        }
    }

    @Setup
    public void fill() throws IOException {
        document = Document.markdown(MicroBenchmarks.corpus().text(64 * 1024, 0));
        document = document.with(Metadata.VERSION, document.text().version());
        urls = IntStream.range(0, keys)
                .mapToObj(key -> ("https://www.site.test/2027/01/a-page-of-real-text-" + key).toCharArray())
                .toArray(char[][]::new);
        for (int key = 0; key < keys; key++) {
            hit();
        }
    }

    /** The URL is a new string each time, as one from a request is, so its hash is not known. */
    @Benchmark
    public Document hit() {
        next = (next + 1) % urls.length;
        return cache.dispatch(FetchRequest.of(new String(urls[next]))).join();
    }

    @TearDown
    public void checkThatAllWereHits() {
        if (fetches != keys) {
            throw new IllegalStateException(fetches + " fetches for " + keys + " keys");
        }
    }
}
