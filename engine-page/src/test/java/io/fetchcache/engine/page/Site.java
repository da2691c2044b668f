package io.fetchcache.engine.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Outcome;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.testing.Origin;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** An origin on loopback, and a client and an engine that may fetch from it. */
final class Site implements AutoCloseable {
    static final String PROSE =
            "<p>The tide comes in twice a day, and the harbour master keeps a table of its heights.</p>"
                    + "<p>Spring tides follow the new and the full moon by about a day and a half, in most ports.</p>"
                    + "<p>Neap tides fall between them, when the sun and the moon pull at right angles to each other.</p>";

    final Origin origin = Origin.start();
    final UpstreamClient client = client(AddressGuard.OFF);
    final PageEngine engine = PageEngine.builder(client).build();
    private final AtomicInteger paths = new AtomicInteger();

    static UpstreamClient client(AddressGuard guard) {
        return UpstreamClient.builder()
                .guard(guard)
                .hostBudget(new HostBudget(4, Duration.ZERO))
                .build();
    }

    static String article(String head, String more) {
        return "<!doctype html><html><head>" + head + "</head><body><article>" + PROSE + more + "</article>";
    }

    static Document fetch(PageEngine engine, String url, EngineOptions options) {
        FetchRequest claimed = engine.claim(FetchRequest.of(url, options)).orElseThrow();
        return ((Outcome.Fetched) engine.fetch(claimed, Optional.empty()).join()).document();
    }

    static FetchException failureOf(Runnable fetch) {
        Throwable failure = catchThrowable(fetch::run);
        assertThat(failure).hasCauseInstanceOf(FetchException.class);
        return FetchException.from(failure);
    }

    String serve(Origin.Handler answer) {
        return origin.serve("/page" + paths.incrementAndGet(), answer);
    }

    Document fetch(String url) {
        return fetch(engine, url, EngineOptions.NONE);
    }

    String text(Origin.Handler answer) {
        return fetch(serve(answer)).text().toString();
    }

    FetchException failure(Origin.Handler answer) {
        return failureOf(() -> text(answer));
    }

    @Override
    public void close() {
        client.close();
        origin.close();
    }
}
