package io.fetchcache.app.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TelemetryTest {
    private static final FetchRequest REQUEST = FetchRequest.of("https://a.test/");

    private final Telemetry telemetry = Telemetry.scraped(Map.of());

    @ParameterizedTest
    @CsvSource({
        "true,hit,hit,false",
        "true,stale,hit,false",
        "true,revalidated,miss,true",
        "true,bypass,bypass,true",
        "false,hit,off,true"
    })
    void labelsARequestByWhatTheCacheDidAndTimesAllButHits(boolean caches, String cache, String label, boolean timed) {
        Document document =
                Document.markdown("text").with(Metadata.ENGINE, "page").with(Metadata.CACHE, cache);

        metered(caches, completedFuture(document)).dispatch(REQUEST).join();

        assertThat(scrape())
                .contains("omnifeed_requests_total{cache=\"" + label
                        + "\",engine=\"page\",reason=\"ok\",status=\"ok\",tenant=\"mcp\"} 1.0");
        assertThat(scrape().contains("omnifeed_request_seconds_count")).isEqualTo(timed);
    }

    @ParameterizedTest
    @CsvSource({"true,miss", "false,off"})
    void aCallerWhoLeavesCancelsTheFetchAndIsCounted(boolean caches, String label) {
        CompletableFuture<Document> fetch = new CompletableFuture<>();

        metered(caches, fetch).dispatch(REQUEST).cancel(false);

        assertThat(fetch).isCancelled();
        assertThat(scrape())
                .contains("{cache=\"" + label + "\",engine=\"default\",reason=\"canceled\",status=\"error\"");
    }

    @Test
    void withNoExporterNoSpanIsMade() {
        assertThat(telemetry.getTracer("any").isEnabled()).isFalse();
        assertThat(telemetry.getTracer("any").spanBuilder("any").startSpan().isRecording())
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "OTEL_EXPORTER_OTLP_PROTOCOL,grpc,true",
        "OTEL_EXPORTER_OTLP_LOGS_PROTOCOL,grpc,true",
        "OTEL_LOGS_EXPORTER,otlp,true",
        "OTEL_TRACES_EXPORTER,console,true",
        "OTEL_TRACES_EXPORTER,'none, zipkin',false",
        "OTEL_PROPAGATORS,'tracecontext,b3',true",
        "OTEL_TRACES_SAMPLER,jaeger_remote,true",
        "OTEL_EXPORTER_OTLP_HEADERS,hunter2,false",
        "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT,me:hunter2@127.0.0.1,false"
    })
    void anUnsupportedValueGetsOneWarningThatShowsNoSecret(String name, String value, boolean stillTraces) {
        try (Telemetry warned =
                Telemetry.scraped(Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:1", name, value))) {
            assertThat(warned.warnings())
                    .singleElement()
                    .asString()
                    .contains("OTEL_")
                    .doesNotContain("hunter2");
            assertThat(warned.getTracer("any").isEnabled()).isEqualTo(stillTraces);
            assertThat(new String(warned.scrape(), UTF_8)).contains("omnifeed_requests_saved");
        }
    }

    @Test
    void theMetricsIncludeTheJvmsAndThoseOfTheProcess() {
        assertThat(scrape())
                .contains(
                        "\njvm_memory_used_bytes{",
                        "\njvm_thread_count{",
                        "\nprocess_cpu_seconds_total ",
                        "\nprocess_start_time_seconds ");
    }

    @Test
    void onlyAStoredCopyIsTimedAsAHit() {
        Document hit = Document.markdown("text").with(Metadata.CACHE, "hit");
        for (Document document : List.of(hit, hit.with(Metadata.SHARED, "true"), hit.with(Metadata.CACHE, "stale"))) {
            metered(true, completedFuture(document)).dispatch(REQUEST).join();
        }

        assertThat(telemetry.requests().totals().hits()).isEqualTo(3);
        assertThat(telemetry.recent().hitTiming().count()).isEqualTo(1);
        assertThat(telemetry.recent().fetchTiming().count()).isEqualTo(1);
        assertThat(telemetry.recent().latest())
                .extracting(RecentRequests.Request::outcome)
                .containsExactly("stale", "shared", "hit");
    }

    private String scrape() {
        return new String(telemetry.scrape(), UTF_8);
    }

    private Dispatcher metered(boolean caches, CompletableFuture<Document> result) {
        Dispatcher inner = new Dispatcher() {
            @Override
            public CompletableFuture<Document> dispatch(FetchRequest request) {
                return result;
            }

            @Override
            public boolean caches() {
                return caches;
            }
        };
        return new MeteredDispatcher(inner, "mcp", telemetry);
    }
}
