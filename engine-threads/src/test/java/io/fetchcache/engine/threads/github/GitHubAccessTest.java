package io.fetchcache.engine.threads.github;

import static io.fetchcache.engine.threads.Fetching.claim;
import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.CacheHints;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.HeldHost;
import io.fetchcache.testing.Answer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Private repositories, rate limits and refreshing. */
class GitHubAccessTest extends GitHubFixture {
    private static final String VAULT = "/repos/sea/vault";

    @BeforeEach
    void serveAPrivateRepository() {
        for (String root : List.of(VAULT, "/repositories/9")) {
            serveRepository(root, 9, "Sea/Vault", true);
            serve(root + "/issues/1", issue(0, ""));
            serve(root + "/contents/key.txt", "{'type':'file','encoding':'base64','content':'c2VjcmV0'}");
        }
        serve(API + "/issues/1", issue(0, ""));
        api.serve("/repos/sea/old", movedTo("/repositories/9"));
        api.serve("/repos/sea/old/issues/1", movedTo("/repositories/9/issues/1"));
        api.serve(API + "/issues/8", movedTo("/repositories/9/issues/1"));
    }

    private Answer movedTo(String path) {
        return Answer.status(301).withHeader("Location", api.url(path));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "vault",
                "vault/issues/1",
                "vault/pull/1",
                "vault/blob/main/key.txt",
                "vault/tree/main",
                "vault/releases",
                "vault/commit/abcdef1",
                "vault/discussions/1",
                "old",
                "old/issues/1",
                "tides/issues/8"
            })
    void whatIsPrivateLooksExactlyLikeWhatIsMissing(String path) {
        FetchException missing = failureOf(start(engine, "https://github.com/sea/nothing"));

        for (Format format : Format.values()) {
            FetchException hidden = failureOf(start(engine, "https://github.com/sea/" + path, "format=" + format));
            assertThat(hidden).hasMessage(missing.getMessage());
            assertThat(hidden.reason()).isEqualTo(Reason.NOT_FOUND);
            assertThat(engine.allowsFallbackAfter(hidden)).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sea", "SEA/vault"})
    void theOperatorCanShareAnOwnerOrARepository(String name) {
        GitHubEngine sharing =
                builder().token(TOKEN).privateRepositories(List.of(name)).build();

        assertThat(fetch(sharing, "https://github.com/sea/old/issues/1").text().toString())
                .contains("It is late.");
        assertThat(fetch(sharing, "https://github.com/sea/vault/blob/main/key.txt")
                        .text()
                        .toString())
                .contains("secret");
    }

    @Test
    void whatIsSharedIsMarkedPrivateForTheCache() {
        GitHubEngine sharing =
                builder().token(TOKEN).privateRepositories(List.of("sea")).build();

        assertThat(fetch(sharing, "https://github.com/sea/vault/issues/1")
                        .hints()
                        .restrictions())
                .containsExactly(CacheHints.Restriction.PRIVATE);
        assertThat(fetch(sharing, REPO + "/issues/1").hints().restrictions()).isEmpty();
    }

    @Test
    void aRepositoryThatRefusesTheTokenLooksMissingButItsPageIsTried() {
        api.serve(
                API,
                tagged("{'message':'The organization forbids access via this token'}")
                        .withStatus(403));

        FetchException refused = failureOf(start(engine, REPO + "/issues/1"));

        assertThat(refused).hasMessage(failureOf(start(engine, REPO + "x")).getMessage());
        assertThat(engine.allowsFallbackAfter(refused)).isTrue();
    }

    @Test
    void sharingAnOldNameDoesNotShareWhatItLeadsTo() {
        GitHubEngine sharing = builder()
                .token(TOKEN)
                .privateRepositories(List.of("sea/old", "se"))
                .build();

        assertThat(failureOf(start(sharing, "https://github.com/sea/old/issues/1"))
                        .reason())
                .isEqualTo(Reason.NOT_FOUND);
    }

    @Test
    void differentAccessNeverSharesAKey() {
        assertThat(Stream.of(
                        anonymous,
                        engine,
                        builder().token("other").build(),
                        builder()
                                .token(TOKEN)
                                .privateRepositories(List.of("sea"))
                                .build()))
                .map(each -> CacheKey.of(
                                "", Fragments.IGNORED, claim(each, REPO).orElseThrow())
                        .toString())
                .doesNotHaveDuplicates()
                .noneMatch(key -> key.contains(TOKEN));
    }

    @Test
    void neitherARedirectNorALinkTakesTheTokenToAnotherOrigin() {
        api.serve(API + "/issues/2", Answer.status(301).withHeader("Location", raw.url(API + "/issues/2")));
        serve(API + "/issues/3", issue(200, ""));
        api.serve(
                API + "/issues/3/comments",
                tagged("[" + comment(1) + "]")
                        .withHeader("Link", "<" + raw.url(API + "/issues/3/comments") + ">; rel=\"next\""));

        assertThat(failureOf(start(engine, REPO + "/issues/2")).reason()).isEqualTo(Reason.BAD_RESPONSE);
        assertThat(fetch(engine, REPO + "/issues/3").metadata()).containsKey("partial");
        assertThat(raw.requests()).isEmpty();
    }

    @Test
    void anUnchangedIssueIsRefreshedByConditionalCallsAlone() {
        serve(API + "/issues/1", issue(150, ""));
        servePages("/issues/1/comments", 150, GitHubFixture::comment);
        Document first = fetch(engine, REPO + "/issues/1");

        assertThat(refresh(first).join()).isInstanceOf(Outcome.NotModified.class);
        assertThat(api.requests().subList(4, api.requests().size()))
                .hasSize(4)
                .allMatch(request -> request.headers().containsKey("If-None-Match"));

        serve(API, "{'id':7,'full_name':'sea/tides','private':false,'stargazers_count':1}");
        assertThat(refresh(first).join()).isInstanceOf(Outcome.NotModified.class);

        servePages("/issues/1/comments", 150, id -> comment(id).replace("says-150", "edited"));
        assertThat(((Outcome.Fetched) refresh(first).join()).document().text().toString())
                .endsWith("edited");
    }

    @Test
    void aRefreshNoticesThatTheRepositoryBecamePrivate() {
        Document first = fetch(engine, REPO + "/issues/1");
        serveRepository(API, 7, "sea/tides", true);

        assertThat(failureOf(refresh(first)).reason()).isEqualTo(Reason.NOT_FOUND);
    }

    private CompletableFuture<Outcome> refresh(Document held) {
        return engine.fetch(
                claim(engine, REPO + "/issues/1").orElseThrow(), held.hints().validators());
    }

    @Test
    void thePrimaryLimitHoldsUntilItsReset() {
        api.serve(API + "/issues/1", withCallsLeft(Answer.status(403), 0));

        assertThat(failureOf(start(anonymous, REPO + "/issues/1"))
                        .retryAfterSeconds()
                        .orElseThrow())
                .isBetween(2990L, 3000L);
        time.advance(Duration.ofSeconds(2900));
        assertThat(failureOf(start(anonymous, REPO + "/issues/1")).reason()).isEqualTo(Reason.HTTP_429);
        assertThat(api.requests()).hasSize(1);

        time.advance(Duration.ofSeconds(100));
        serve(API + "/issues/1", issue(0, ""));
        assertThat(fetch(anonymous, REPO + "/issues/1").text().toString()).contains("It is late.");
    }

    @Test
    void aSecondaryLimitIsWaitedOutForLongerEachTimeUnlessItSaysHowLong() {
        Answer refusal = tagged("{'message':'You have exceeded a secondary rate limit.'}")
                .withStatus(403);
        api.serve(API, refusal);

        for (long seconds : new long[] {60, 120, 240}) {
            assertThat(failureOf(start(engine, REPO)).retryAfterSeconds()).hasValue(seconds);
            assertThat(client.heldHosts())
                    .singleElement()
                    .extracting(HeldHost::remaining)
                    .isEqualTo(Duration.ofSeconds(seconds));
            time.advance(Duration.ofSeconds(seconds));
        }
        api.serve(API, refusal.withHeader("Retry-After", "45"));
        assertThat(failureOf(start(engine, REPO)).retryAfterSeconds()).hasValue(45);
    }

    @Test
    void anotherRefusalHoldsNothing() {
        api.serve(
                API + "/issues/1",
                tagged("{'message':'Resource not accessible'}").withStatus(403));

        assertThat(failureOf(start(engine, REPO + "/issues/1")).reason()).isEqualTo(Reason.HTTP_403);
        assertThat(client.heldHosts()).isEmpty();
    }

    @Test
    void withoutATokenTheLastCallsAreKeptForWhatAPageCannotShow() {
        api.serve(API + "/issues/1", withCallsLeft(tagged(issue(0, "")), 30));
        fetch(anonymous, REPO + "/issues/1");

        FetchException kept = failureOf(start(anonymous, REPO));

        assertThat(kept.reason()).isEqualTo(Reason.QUOTA_EXHAUSTED);
        assertThat(anonymous.allowsFallbackAfter(kept)).isTrue();
        assertThat(fetch(anonymous, REPO + "/issues/1").text().toString()).contains("It is late.");
        time.advance(Duration.ofHours(1));
        assertThat(fetch(anonymous, REPO).text().toString()).contains("Tide tables");
    }

    @Test
    void aRefusedTokenIsNamedAndNotShown() {
        api.serve(
                "/rate_limit",
                tagged("{'message':'Bad credentials " + TOKEN + "'}").withStatus(401));

        assertThat(failureOf(engine.checkToken()))
                .hasMessageContaining("Builder.token")
                .hasMessageNotContaining(TOKEN);
    }

    /** The reset is measured from the reply's Date, which the test server takes from the real clock. */
    private static Answer withCallsLeft(Answer answer, int remaining) {
        return answer.withHeader("x-ratelimit-remaining", Integer.toString(remaining))
                .withHeader("x-ratelimit-reset", Long.toString(Instant.now().getEpochSecond() + 3000));
    }
}
