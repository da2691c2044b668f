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
abstract class CacheFixture {
    static final String URL = "https://site.test/page";
    static final Duration LIFETIME = Duration.ofMinutes(30);
    static final EngineOptions NO_CACHE = EngineOptions.NONE.with(Option.NO_CACHE, true);
    static final EngineOptions NO_FALLBACK = EngineOptions.NONE.with(Option.NO_FALLBACK, true);
    static final Validators ETAG = new Validators(URL, "\"v1\"", null);

    final BackendException away = new BackendException.Unavailable("away", null);
    final FakeTime time = new FakeTime();
    final ScriptedOrigin origin = new ScriptedOrigin();
    final ScriptedBackend backend = new ScriptedBackend();
    CachingDispatcher cache = builder().build();

    final CachingDispatcher.Builder withoutBackend() {
        return CachingDispatcher.builder(origin).clock(time).timer(time).lifetime(LIFETIME);
    }

    final CachingDispatcher.Builder builder() {
        return withoutBackend().backend(backend);
    }

    CompletableFuture<Document> ask() {
        return ask(URL);
    }

    CompletableFuture<Document> ask(String url) {
        return ask(url, EngineOptions.NONE);
    }

    CompletableFuture<Document> ask(EngineOptions options) {
        return ask(URL, options);
    }

    CompletableFuture<Document> ask(String url, EngineOptions options) {
        return cache.dispatch(FetchRequest.of(url, options));
    }

    /** Has the origin answer the fetch that {@code request} began. */
    Document answered(CompletableFuture<Document> request, Document document) {
        assertThat(request).isNotDone();
        origin.last().answer(document);
        return now(request);
    }

    Document answered(CompletableFuture<Document> request, String text) {
        return answered(request, Document.markdown(text));
    }

    void storeAndExpire(String text) {
        answered(ask(), Document.markdown(text).withHints(new CacheHints(Optional.of(ETAG), false)));
        time.advance(LIFETIME);
    }

    static EngineOptions maxAge(int seconds) {
        return EngineOptions.NONE.with(Option.MAX_AGE, seconds);
    }

    static EngineOptions versionOf(String text) {
        return EngineOptions.NONE.with(
                Option.VERSION, Document.markdown(text).text().version());
    }

    static <T> T now(CompletableFuture<T> future) {
        assertThat(future).isCompleted();
        return future.join();
    }

    static FetchException errorOf(CompletableFuture<?> request) {
        assertThat(request).isCompletedExceptionally();
        return (FetchException) request.handle((value, failure) -> failure).join();
    }

    static void assertServed(CompletableFuture<Document> request, String text, String status) {
        assertThat(now(request).text()).hasToString(text);
        assertThat(now(request).metadata().get(Metadata.CACHE)).isEqualTo(status);
    }
}
