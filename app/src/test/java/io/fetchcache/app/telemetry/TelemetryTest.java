package io.fetchcache.app.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Metadata;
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
        "OTEL_EXPORTER_OTLP_PROTOCOL,grpc",
        "OTEL_TRACES_EXPORTER,zipkin",
        "OTEL_EXPORTER_OTLP_HEADERS,hunter2",
        "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT,me:hunter2@127.0.0.1"
    })
    void anUnusableExportIsAConfigErrorThatShowsNoSecret(String name, String value) {
        Map<String, String> environment = Map.of("OTEL_EXPORTER_OTLP_ENDPOINT", "http://127.0.0.1:1", name, value);

        assertThatExceptionOfType(ConfigException.class)
                .isThrownBy(() -> Telemetry.unscraped(environment))
                .withMessageContaining("OTEL_")
                .withMessageNotContaining("hunter2");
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
