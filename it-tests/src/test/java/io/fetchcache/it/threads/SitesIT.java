package io.fetchcache.it.threads;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import io.fetchcache.testing.redis.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** GitHub, Stack Exchange and Discourse through two replicas that share a Redis. */
class SitesIT {
    private static final String TOKEN = "ghp_hush";
    private static final String KEY = "se-hush";
    private static final String REPO = "https://github.com/sea/tides";
    private static final String ISSUE = "{'title':'Wrong tide','body':'It is late.','comments':2}";

    private static final Origin GITHUB = Origin.start();
    private static final Origin RAW = Origin.start();
    private static final Origin STACK_EXCHANGE = Origin.start();
    private static RedisServer redis;
    private static SiteBehindProxy site;
    private static Product product;
    private static Replica first;
    private static Replica second;

    @BeforeAll
    static void start(@TempDir Path scratch) throws IOException, GeneralSecurityException {
        redis = RedisServer.start();
        site = new SiteBehindProxy(
                "github.com", "<title>Tides</title><article><p>" + "The site's own page. ".repeat(30), scratch);
        product = site.usedBy(Product.onLoopback())
                .with("OMNIFEED_LOG_LEVEL", "debug")
                .with("OMNIFEED_GITHUB_API_URL", GITHUB.url(""))
                .with("OMNIFEED_GITHUB_RAW_URL", RAW.url(""))
                .with("OMNIFEED_GITHUB_TOKEN", TOKEN)
                .with("OMNIFEED_STACKEXCHANGE_API_URL", STACK_EXCHANGE.url(""))
                .with("OMNIFEED_STACKEXCHANGE_KEY", KEY);
        List<Replica> replicas = product.with("OMNIFEED_REDIS_URL", redis.url()).serve(2);
        first = replicas.get(0);
        second = replicas.get(1);
        replicas.forEach(replica -> Eventually.holds(
                "Redis is in use", () -> replica.metric("omnifeed_dependency_up", "dependency=redis") == 1));
        GITHUB.serve("/repos/sea/tides", json("{'id':7,'full_name':'sea/tides','private':false}"));
    }

    @AfterAll
    static void stop() throws IOException {
        String logs = first.log() + second.log() + first.get("/metrics").body();
        first.close();
        second.close();
        site.close();
        redis.close();
        List.of(GITHUB, RAW, STACK_EXCHANGE).forEach(Origin::close);
        assertThat(logs).doesNotContain(TOKEN, KEY);
    }

    private static Answer json(String text) {
        return Answer.json(text.replace('\'', '"')).withHeader("ETag", "\"" + text.hashCode() + "\"");
    }

    @Test
    void anIssueIsSharedCutAtItsAnchorsAndRefreshedConditionally() {
        GITHUB.serve("/repos/sea/tides/issues/1", json(ISSUE));
        GITHUB.serve(
                "/repos/sea/tides/issues/1/comments",
                json("[{'id':11,'body':'The moon.'},{'id':12,'body':'The sun.'}]"));
        first.fetch(REPO + "/issues/1");
        int calls = GITHUB.requests().size();

        Response section = second.fetch("www.github.com/Sea/Tides/pull/1", "section=issuecomment-11");
        Response refreshed = second.fetch(REPO + "/issues/1", "max_age=0");

        assertThat(section.metadata("cache")).isEqualTo("hit");
        assertThat(section.text()).contains("The moon.").doesNotContain("The sun.");
        assertThat(refreshed.metadata("cache")).isEqualTo("revalidated");
        assertThat(GITHUB.requests().stream().skip(calls))
                .hasSize(3)
                .allMatch(request -> request.headers().containsKey("If-None-Match"));
    }

    @Test
    void aRangeOfLinesIsASection() {
        RAW.serve("/sea/tides/main/tide.py", Answer.text("one\ntwo\nthree\nfour\n"));

        assertThat(first.fetch(REPO + "/blob/main/tide.py", "section=L2-L3").text())
                .contains("two\nthree")
                .doesNotContain("one", "four");
    }

    @Test
    void aPrivateIssueIsNotFoundAndItsPageIsNotTried() {
        GITHUB.serve("/repos/sea/vault", json("{'id':9,'full_name':'sea/vault','private':true}"));
        GITHUB.serve("/repos/sea/vault/issues/1", json(ISSUE));

        assertThat(first.fetch("https://github.com/sea/vault/issues/1").errorCode())
                .isEqualTo("not_found");
        assertThat(GITHUB.requests("/repos/sea/vault/issues/1")).isEmpty();
        assertThat(site.requests()).noneMatch(line -> line.contains("vault"));
    }

    @Test
    void afterARateLimitNoReplicaCallsGitHubUntilItsTime() {
        GITHUB.serve(
                "/repos/sea/busy",
                json("{'message':'secondary rate limit'}").withStatus(403).withHeader("Retry-After", "2"));
        GITHUB.serve("/repos/sea/calm", json("{'id':8,'full_name':'sea/calm','private':false}"));

        Response fallback = first.fetch("https://github.com/sea/busy");
        Response later = second.fetch("https://github.com/sea/calm");

        assertThat(fallback.metadata("fallback_from")).isEqualTo("github");
        assertThat(later.text()).startsWith("# sea/calm");
        assertThat(Duration.between(
                        GITHUB.requests("/repos/sea/busy").get(0).at(),
                        GITHUB.requests("/repos/sea/calm").get(0).at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
    }

    @Test
    void afterAThrottleNoReplicaCallsStackExchange() {
        STACK_EXCHANGE.serveOthers(json("{'error_id':502,'error_message':'more requests available in 79007 seconds'}")
                .withStatus(400));

        first.fetch("https://stackoverflow.com/q/1", "format=json");
        Response refused = second.fetch("https://superuser.com/q/2", "format=json");

        assertThat(refused.json().path("retry_after_s").asInt()).isGreaterThan(78000);
        assertThat(refused.body()).doesNotContain(KEY);
        assertThat(STACK_EXCHANGE.requests()).hasSize(1);
    }

    @Test
    void aForumIsRecognisedFromItsFirstPage() {
        try (Origin forum = Origin.start()) {
            forum.serveOthers(Answer.html("<meta name=\"generator\" content=\"Discourse 3.5\"><div id=main></div>"));
            Answer topic = json(
                    "{'title':'Tides','post_stream':{'stream':[1],'posts':[{'id':1,'post_number':1,'cooked':'<p>Why?'}]}}");
            forum.serve("/help/t/5.json", topic);
            forum.serve("/help/t/6.json", topic);

            Response recognised = first.fetch(forum.url("/help/t/tides/5"), "format=json");
            first.fetch(forum.url("/help/t/other/6"));

            assertThat(recognised.text()).contains("\"body\":\"Why?\"");
            assertThat(recognised.metadata("engine")).isEqualTo("discourse");
            assertThat(second.fetch(forum.url("/help/t/tides/5"), "format=json").metadata("cache"))
                    .isEqualTo("hit");
            assertThat(forum.requests())
                    .map(request -> request.uri().getPath())
                    .containsExactly("/help/t/tides/5", "/help/t/5.json", "/help/t/6.json");
        }
    }

    @Test
    void aPageThatOnlyLooksLikeATopicIsReadOnceAsAPage() {
        try (Origin shop = Origin.start()) {
            String url = shop.serve("/t/boots/5/2", Answer.text("The second page of boots."));
            String broken = shop.serve("/t/boots/6", Answer.status(500));

            assertThat(first.fetch(url).metadata("engine")).isEqualTo("page");
            assertThat(first.fetch(url).text()).isEqualTo("The second page of boots.");
            assertThat(first.fetch(broken).errorCode()).isEqualTo("upstream_error");
            assertThat(shop.requests()).hasSize(2);
        }
    }

    @Test
    void doctorSaysWhichSettingHoldsARefusedToken() {
        GITHUB.serve("/rate_limit", json("{'message':'Bad credentials'}").withStatus(401));

        Product.Result result = product.run("doctor");

        assertThat(result.stdout()).containsPattern("fail +github .* must check OMNIFEED_GITHUB_TOKEN");
        assertThat(result.stdout() + result.stderr()).doesNotContain(TOKEN);
    }
}
