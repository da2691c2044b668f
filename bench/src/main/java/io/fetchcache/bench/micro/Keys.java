package io.fetchcache.bench.micro;

import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Fragments;
import io.fetchcache.engine.core.EngineRouter;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.page.PageEngine;
import io.fetchcache.engine.threads.hackernews.HackerNewsEngine;
import io.fetchcache.engine.threads.reddit.RedditEngine;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** From a URL to its key. Nothing is fetched. */
@State(Scope.Thread)
public class Keys {
    private final EngineRouter router = router();
    private final FetchRequest page = FetchRequest.of("https://www.site.test/2027/01/a-page-of-real-text?part=2");
    private final FetchRequest thread = FetchRequest.of("https://old.reddit.com/r/java/comments/abc123/a_title/");
    private final FetchRequest resolved = router.resolve(page);
    private final CacheKey key = key();

    /** The server's engines, in the server's order. */
    static EngineRouter router() {
        UpstreamClient client = UpstreamClient.builder().build();
        return EngineRouter.builder(PageEngine.builder(client).build())
                .engine(RedditEngine.builder(client).build())
                .engine(HackerNewsEngine.builder(client).build())
                .build();
    }

    @Benchmark
    public FetchRequest resolvePage() {
        return router.resolve(page);
    }

    @Benchmark
    public FetchRequest resolveThread() {
        return router.resolve(thread);
    }

    @Benchmark
    public CacheKey key() {
        return CacheKey.of("", Fragments.IGNORED, resolved);
    }

    /** Only a call to Redis needs this. */
    @Benchmark
    public String hash() {
        return key.hash();
    }
}
