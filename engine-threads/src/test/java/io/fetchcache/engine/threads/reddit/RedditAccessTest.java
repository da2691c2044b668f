package io.fetchcache.engine.threads.reddit;

import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.start;
import static io.fetchcache.testing.threads.RedditJson.thread;
import static io.fetchcache.testing.threads.RedditReplay.TOKEN_PATH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.data.MetricData;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import okhttp3.Credentials;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedditAccessTest extends RedditFixture {
    private static final String SHARE = "https://www.reddit.com/r/sea/s/AbC";

    @BeforeEach
    void serveThread() {
        reddit.serve(PATH, thread("p1"));
    }

    private List<CompletableFuture<Document>> startEight() {
        return Stream.generate(() -> start(engine, URL)).limit(8).toList();
    }

    private List<String> authorizations(String path) {
        return reddit.origin().requests(path).stream()
                .map(request -> request.headers().getFirst("Authorization"))
                .toList();
    }

    @Test
    void fetchesShareOneTokenRequestWhichOutlivesTheOneThatStartedIt() throws InterruptedException {
        Origin.Stall stall = reddit.origin().stall(TOKEN_PATH, reddit::issueToken);
        List<CompletableFuture<Document>> fetches = startEight();
        stall.awaitArrival();

        fetches.get(0).cancel(false);
        stall.release();
        fetches.subList(1, 8).forEach(CompletableFuture::join);

        assertThat(authorizations(TOKEN_PATH)).containsExactly(Credentials.basic("app", "hush"));
        assertThat(authorizations(PATH)).hasSize(7).containsOnly("bearer token-1");
    }

    @ParameterizedTest
    @CsvSource({
        "hush, grant_type=client_credentials",
        "'', grant_type=https://oauth.reddit.com/grants/installed_client&device_id=DO_NOT_TRACK_THIS_DEVICE"
    })
    void anAppAsksForTheGrantOfItsKind(String secret, String grant) {
        AtomicReference<String> form = new AtomicReference<>();
        reddit.origin().serve(TOKEN_PATH, exchange -> {
            form.set(URLDecoder.decode(new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8));
            reddit.issueToken(exchange);
        });

        fetch(anonymous().credentials("app", secret).build(), URL);

        assertThat(form).hasValue(grant);
        assertThat(authorizations(TOKEN_PATH)).containsExactly(Credentials.basic("app", secret));
        assertThat(authorizations(PATH)).containsExactly("bearer token-1");
    }

    @Test
    void everyRequestNamesThePlatformTheAppAndItsVersion() {
        fetch(engine, URL);
        fetch(anonymous().build(), URL);

        assertThat(reddit.origin().requests())
                .hasSize(3)
                .allSatisfy(request ->
                        assertThat(request.headers().getFirst("User-Agent")).matches("jvm:fetchcache:\\S+"));
    }

    @Test
    void aRevokedTokenIsReplacedOnceForAllWhoHeldIt() {
        fetch(engine, URL);
        reddit.expireTokens();

        startEight().forEach(CompletableFuture::join);

        assertThat(authorizations(TOKEN_PATH)).hasSize(2);
    }

    @Test
    void aTokenIsReplacedBeforeItsLifetimeEnds() {
        fetch(engine, URL);
        time.advance(Duration.ofMinutes(59));
        fetch(engine, URL);
        time.advance(Duration.ofSeconds(45));
        fetch(engine, URL);

        assertThat(authorizations(PATH)).containsExactly("bearer token-1", "bearer token-1", "bearer token-2");
    }

    @Test
    void refusedCredentialsNameTheirSettingsAndAreTriedAgain() {
        Answer refused = Answer.json("{\"error\":\"invalid_grant\"}");
        for (Answer refusal : List.of(Answer.status(401), refused, refused.withStatus(400), refused.withStatus(403))) {
            reddit.origin().serve(TOKEN_PATH, refusal);

            FetchException failure = failureOf(start(engine, URL));

            assertThat(failure)
                    .hasMessageContaining("RedditEngine.Builder.credentials")
                    .hasMessageNotContaining("hush");
            assertThat(engine.allowsFallbackAfter(failure)).isFalse();
            assertThat(failureOf(engine.checkCredentials())).hasMessage(failure.getMessage());
        }
        reddit.origin().serve(TOKEN_PATH, reddit::issueToken);
        engine.checkCredentials().join();
    }

    @Test
    void a401IsRetriedOnlyOnce() {
        reddit.serve(PATH, Answer.status(401));

        assertThat(failureOf(start(engine, URL)).reason()).isEqualTo(Reason.UPSTREAM_REJECTED);
        assertThat(authorizations(PATH)).containsExactly("bearer token-1", "bearer token-2");
    }

    @Test
    void withoutCredentialsItAsksPlainlyAndABlockSaysWhatToSet() {
        RedditEngine plain = anonymous().build();
        assertThat(fetch(plain, URL).metadata()).containsEntry("reddit_method", "anonymous");
        assertThat(reddit.origin().requests()).hasSize(1);
        assertThat(authorizations(PATH + ".json")).containsOnlyNulls();

        reddit.serve(PATH, Answer.html("<h1>Blocked</h1>").withStatus(403));
        FetchException failure = failureOf(start(plain, URL));

        assertThat(failure.reason()).isEqualTo(Reason.BOT_BLOCK);
        assertThat(failure).hasMessageContaining("RedditEngine.Builder.credentials");
        assertThat(plain.allowsFallbackAfter(failure)).isFalse();
        assertThat(failureOf(plain.checkCredentials())).hasMessageContaining("must be set");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            403 | {"reason":"private"}     | HTTP_403     | is private    | false
            404 | {"reason":"private"}     | HTTP_403     | is private    | false
            403 | {"reason":"quarantined"} | HTTP_403     | quarantined   | false
            403 | {"error":403}            | HTTP_403     | restricted    | false
            403 | <html>Blocked</html>     | BOT_BLOCK    | blocks        | false
            404 | {"reason":"banned"}      | NOT_FOUND    | banned        | false
            404 | {"error":404}            | NOT_FOUND    | no such       | false
            429 | <html>Slow down</html>   | HTTP_429     | too many      | false
            500 | {"error":500}            | SITE_ERROR   | 500           | true
            200 | <html>Welcome</html>     | BAD_RESPONSE | an HTML page  | true
            200 | [{"kind":"Listing"       | BAD_RESPONSE | broken reply  | true
            200 | {"kind":"Listing"}       | BAD_RESPONSE | other JSON    | true
            """)
    void anErrorNamesItsCause(int status, String body, Reason reason, String words, boolean fallsBack) {
        reddit.serve(PATH, Answer.json(body).withStatus(status));

        FetchException failure = failureOf(start(engine, URL));

        assertThat(failure.reason()).isEqualTo(reason);
        assertThat(failure).hasMessageContaining(words);
        assertThat(engine.allowsFallbackAfter(failure)).isEqualTo(fallsBack);
    }

    @Test
    void aShareLinkIsResolvedAtTheBaseUrlOverSeveralHops() {
        reddit.serve("/r/sea/s/AbC", Answer.status(301).withHeader("Location", "/r/sea/s/DeF"));
        reddit.serve(
                "/r/sea/s/DeF",
                Answer.status(301).withHeader("Location", "https://www.reddit.com/r/sea/comments/p1/t/?share_id=1"));

        assertThat(fetch(engine, SHARE).text()).isEqualTo(fetch(engine, URL).text());
    }

    @Test
    void noRedirectLeadsARequestToAnotherHost() {
        try (Origin elsewhere = Origin.start()) {
            Answer away = Answer.status(302).withHeader("Location", elsewhere.url(PATH));
            reddit.serve("/r/sea/s/AbC", away);
            reddit.serve(PATH, away);

            assertThat(failureOf(start(engine, SHARE))).hasMessageContaining("does not lead to a Reddit thread");
            assertThat(failureOf(start(engine, URL))).hasMessageContaining("302");
            assertThat(elsewhere.requests()).isEmpty();
        }
    }

    @Test
    void aShareLinkThatLeadsToItselfEnds() {
        reddit.serve("/r/sea/s/AbC", Answer.status(301).withHeader("Location", SHARE));

        assertThat(failureOf(start(engine, SHARE)).reason()).isEqualTo(Reason.NOT_FOUND);
    }

    @Test
    void theLastRequestOfRedditsWindowHoldsTheHostUntilItResets() {
        Answer answer = Answer.json(thread("p1")).withHeader("x-ratelimit-reset", "90");
        reddit.serve(PATH, answer.withHeader("x-ratelimit-remaining", "1.0"));
        fetch(engine, URL);
        reddit.serve(PATH, answer.withHeader("x-ratelimit-remaining", "0.0"));
        fetch(engine, URL);

        assertThat(failureOf(start(engine, URL)).retryAfter()).contains(Duration.ofSeconds(90));
        assertThat(reddit.origin().requests(PATH)).hasSize(2);
    }

    @Test
    void theQuotaMakesARequestWaitOrRefusesItIfThatWouldTakeTooLong() {
        RedditEngine limited = withApp()
                .quota(1, Duration.ofMinutes(1))
                .timeout(Duration.ofSeconds(40))
                .build();
        fetch(limited, URL);

        FetchException refusal = failureOf(start(limited, URL));
        assertThat(refusal.reason()).isEqualTo(Reason.QUOTA_EXHAUSTED);
        assertThat(refusal.retryAfter()).contains(Duration.ofMinutes(1));

        time.advance(Duration.ofSeconds(30));
        CompletableFuture<Document> waiting = start(limited, URL);
        assertThat(client.fetchesInFlight()).isZero();
        time.advance(Duration.ofSeconds(30));
        assertThat(waiting.join().text().toString()).startsWith("# Tides");
    }

    @Test
    void reportsItsMetrics() {
        InMemoryMetricReader reader = InMemoryMetricReader.create();
        SdkMeterProvider meters =
                SdkMeterProvider.builder().registerMetricReader(reader).build();
        reddit.serve(PATH, Answer.json(thread("p1")).withHeader("x-ratelimit-remaining", "978.0"));

        fetch(
                withApp()
                        .openTelemetry(OpenTelemetrySdk.builder()
                                .setMeterProvider(meters)
                                .build())
                        .build(),
                URL);

        assertThat(reader.collectAllMetrics())
                .extracting(MetricData::getName)
                .containsExactlyInAnyOrder(
                        "omnifeed_reddit_expansion_rounds",
                        "omnifeed_reddit_method_calls",
                        "omnifeed_reddit_method_up",
                        "omnifeed_reddit_method_last_success_timestamp_seconds",
                        "omnifeed_reddit_ratelimit_remaining");
    }
}
