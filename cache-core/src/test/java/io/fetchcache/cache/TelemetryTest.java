package io.fetchcache.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class TelemetryTest extends CacheFixture {
    private final RecordedTelemetry telemetry = new RecordedTelemetry();

    @BeforeEach
    void measure() {
        cache = builder().openTelemetry(telemetry.sdk).build();
    }

    @Test
    void eachRequestIsCountedOnce() {
        storeAndExpire("miss");
        List<CompletableFuture<Document>> staleAndJoined = List.of(ask(), ask());
        origin.last().fail(Reason.SITE_ERROR);
        CompletableFuture<Document> revalidated = ask();
        origin.last().outcome().complete(new Outcome.NotModified());
        now(ask());
        answered(ask(NO_CACHE), "bypass");
        ask(URL + "/left").cancel(false);
        backend.broken.put("put", new BackendException.TooLarge("too large"));
        answered(ask(URL + "/large"), "miss");
        backend.broken.put("put", away);
        answered(ask(URL + "/unwritten"), "error");
        backend.broken.put("get", away);
        answered(ask(), "error");

        assertThat(staleAndJoined).allMatch(CompletableFuture::isDone);
        assertThat(revalidated).isDone();
        assertThat(telemetry.readings())
                .isEqualTo(Map.of(
                        "omnifeed_cache_requests[hit]", 3L,
                        "omnifeed_cache_requests[miss]", 4L,
                        "omnifeed_cache_requests[bypass]", 1L,
                        "omnifeed_cache_requests[error]", 2L,
                        "omnifeed_cache_stale[]", 2L,
                        "omnifeed_cache_revalidated[]", 1L,
                        "omnifeed_cache_joins[]", 1L));
        assertThat(telemetry.spans.getFinishedSpanItems()).hasSize(10);
    }

    @Test
    void aRequestThatSharesTwoFetchesIsOneJoin() {
        assertThat(List.of(ask(NO_FALLBACK), ask(), ask())).noneMatch(CompletableFuture::isDone);

        origin.last().fail(Reason.SITE_ERROR);

        assertThat(origin.fetches).hasSize(2);
        assertThat(telemetry.readings()).containsEntry("omnifeed_cache_joins[]", 2L);
    }

    @Test
    void withStoringOffOnlyJoinsAreCounted() {
        cache = withoutBackend().openTelemetry(telemetry.sdk).build();
        assertThat(ask()).isNotDone();
        answered(ask(), "text");

        assertThat(telemetry.readings()).isEqualTo(Map.of("omnifeed_cache_joins[]", 1L));
    }
}
