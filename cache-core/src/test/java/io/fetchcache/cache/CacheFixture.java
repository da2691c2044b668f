package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Validators;
import io.fetchcache.testing.FakeTime;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A cache between a scripted origin and a scripted backend. Everything happens on the test's thread. */
public abstract class CacheFixture {
    protected static final String URL = "https://site.test/page";
    protected static final Duration LIFETIME = Duration.ofMinutes(30);
    protected static final EngineOptions NO_CACHE = EngineOptions.NONE.with(Option.NO_CACHE, true);
    protected static final EngineOptions NO_FALLBACK = EngineOptions.NONE.with(Option.NO_FALLBACK, true);
    protected static final Validators ETAG = new Validators(URL, "\"v1\"", null);

    protected final BackendException away = new BackendException.Unavailable("away", null);
    protected final FakeTime time = new FakeTime();
    protected final ScriptedOrigin origin = new ScriptedOrigin();
    protected final ScriptedBackend backend = new ScriptedBackend();
    protected CachingDispatcher cache = builder().build();

    protected final CachingDispatcher.Builder withoutBackend() {
        return CachingDispatcher.builder(origin).clock(time).timer(time).lifetime(LIFETIME);
    }

    protected final CachingDispatcher.Builder builder() {
        return withoutBackend().backend(backend);
    }

    protected CompletableFuture<Document> ask() {
        return ask(URL);
    }

    protected CompletableFuture<Document> ask(String url) {
        return ask(url, EngineOptions.NONE);
    }

    protected CompletableFuture<Document> ask(EngineOptions options) {
        return ask(URL, options);
    }

    protected CompletableFuture<Document> ask(String url, EngineOptions options) {
        return cache.dispatch(FetchRequest.of(url, options));
    }

    /** Has the origin answer the fetch that {@code request} began. */
    protected Document answered(CompletableFuture<Document> request, Document document) {
        assertThat(request).isNotDone();
        origin.last().answer(document);
        return now(request);
    }

    protected Document answered(CompletableFuture<Document> request, String text) {
        return answered(request, Document.markdown(text));
    }

    protected void storeAndExpire(String text) {
        answered(ask(), Document.markdown(text).withHints(new CacheHints(Optional.of(ETAG), false)));
        time.advance(LIFETIME);
    }

    protected static EngineOptions maxAge(int seconds) {
        return EngineOptions.NONE.with(Option.MAX_AGE, seconds);
    }

    protected static EngineOptions versionOf(String text) {
        return EngineOptions.NONE.with(
                Option.VERSION, Document.markdown(text).text().version());
    }

    protected static <T> T now(CompletableFuture<T> future) {
        assertThat(future).isCompleted();
        return future.join();
    }

    protected static FetchException errorOf(CompletableFuture<?> request) {
        assertThat(request).isCompletedExceptionally();
        return (FetchException) request.handle((value, failure) -> failure).join();
    }

    protected static void assertServed(CompletableFuture<Document> request, String text, String status) {
        assertThat(now(request).text()).hasToString(text);
        assertThat(now(request).metadata().get(Metadata.CACHE)).isEqualTo(status);
    }
}
