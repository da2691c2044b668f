package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.TIMEOUT;
import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import okhttp3.Headers;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
    private final FakeTime time = new FakeTime();

    @AutoClose
    private final Origin origin = Origin.start();

    @AutoClose
    private final UpstreamClient client = onLoopback().clock(time).timer(time).build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            429 | 5 | 5
            503 | 5 | 5
            429 | soon | 30
            503 | soon | 0
            200 | 5 | 0
            503 | 0 | 0
            503 | 99999999999999999999999 | 900
            """)
    void aReplyHoldsItsHostForAsLongAsItSays(int status, String retryAfter, long seconds) {
        String url = origin.serve("/", Answer.status(status).withHeader("Retry-After", retryAfter));

        assertThat(client.session("page", TIMEOUT)
                        .send(UpstreamRequest.get(url), UpstreamResponse::status)
                        .join())
                .isEqualTo(status);

        assertThat(client.heldHosts())
                .isEqualTo(
                        seconds == 0
                                ? List.of()
                                : List.of(new HeldHost("127.0.0.1:" + origin.port(), Duration.ofSeconds(seconds))));
        assertThat(origin.requests()).hasSize(1);
    }

    @Test
    void aDateIsReadOnTheOriginsClock() {
        Headers headers =
                Headers.of("Date", "Mon, 01 Jan 2001 00:00:00 GMT", "Retry-After", "Mon, 01 Jan 2001 00:02:00 GMT");

        assertThat(RetryAfter.of(429, headers, Optional.empty(), time.instant()))
                .contains(Duration.ofMinutes(2));
    }

    @Test
    void aHeldHostGetsNothingUntilTheHoldEnds() {
        String url = origin.serve("/", Answer.status(429).withHeader("Retry-After", "60"));
        assertThat(failureOf(text(client, url)).retryAfterSeconds()).hasValue(60);
        origin.serve("/", Answer.text("page"));

        time.advance(Duration.ofSeconds(10));
        FetchException refusal = failureOf(text(client, url));
        assertThat(refusal.reason()).isEqualTo(Reason.HTTP_429);
        assertThat(refusal.retryAfterSeconds()).hasValue(50);
        assertThat(text(client, url.replace("127.0.0.1", "other.example")).join())
                .isEqualTo("page");

        time.advance(Duration.ofSeconds(45));
        CompletableFuture<String> patient = text(client, url);
        assertThat(origin.requests()).hasSize(2);
        time.advance(Duration.ofSeconds(5));
        assertThat(patient.join()).isEqualTo("page");
    }

    @Test
    void anEngineReadsItsOwnRateLimitsFromTheReply() {
        UpstreamRequest request = UpstreamRequest.get(origin.serve("/", Answer.text("PT2H")))
                .holdRule(reply -> Optional.of(Duration.parse(reply.utf8())));

        assertThat(text(client, request).join()).isEqualTo("PT2H");
        assertThat(failureOf(text(client, request)).retryAfterSeconds()).hasValue(7200);
    }
}
