package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CachedDispatcherTest {
    @Test
    void theSecondRequestIsAHit() {
        AtomicInteger loads = new AtomicInteger();
        Dispatcher ours = request ->
                CompletableFuture.supplyAsync(() -> Document.markdown("Load number " + loads.incrementAndGet()));
        Dispatcher cached = CachingDispatcher.builder(ours)
                .backend(MemoryBackend.builder().maxBytes(16 << 20).build())
                .lifetime(Duration.ofMinutes(5))
                .build();

        cached.dispatch(FetchRequest.of("https://example.com/report")).join();
        Document again = cached.dispatch(FetchRequest.of("https://EXAMPLE.com/report#top")).join();

        assertEquals("Load number 1", again.text().toString());
        assertEquals("hit", again.metadata().get("cache"));
    }
}
