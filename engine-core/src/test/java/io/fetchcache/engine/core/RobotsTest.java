package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.redirect;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class RobotsTest {
    private static final Answer RULES = Answer.text(
            "User-agent: *\nDisallow: /\n\nUser-agent: FetchCache\nCrawl-delay: 9999\nDisallow: /private\nDisallow: /*?print\n");

    private final FakeTime time = new FakeTime();

    @AutoClose
    private final Origin origin = Origin.start();

    @AutoClose
    private final UpstreamClient client =
            onLoopback().respectRobots(true).clock(time).timer(time).build();

    private final String page = origin.serve("/page", Answer.text("page"));

    @Test
    void oneFetchOfTheRulesServesAllCallersForAnHourEvenIfTheFirstLeaves() {
        Origin.Stall stall = origin.stall("/robots.txt", RULES);
        CompletableFuture<String> first = text(client, page);
        CompletableFuture<String> second = text(client, page);
        first.cancel(false);
        stall.release();

        assertThat(second.join()).isEqualTo("page");
        assertThat(text(client, page).join()).isEqualTo("page");
        assertThat(origin.requests("/robots.txt")).hasSize(1);
        time.advance(Robots.LIFETIME);
        assertThat(text(client, page).join()).isEqualTo("page");
        assertThat(origin.requests("/robots.txt")).hasSize(2);
    }

    @Test
    void aDisallowedPageIsNotReachedEvenByARedirect() {
        origin.serve("/robots.txt", RULES);

        assertThat(failureOf(text(client, origin.serve("/go", redirect("/private")))))
                .hasMessageContaining("robots.txt disallows");
        assertThat(failureOf(text(client, page + "?print=1")).reason()).isEqualTo(Reason.BOT_BLOCK);
        assertThat(origin.requests()).hasSize(2);
    }

    @Test
    void anOutageAllowsNothingAndAMissingFileEverything() {
        origin.serve("/robots.txt", Answer.status(500));
        assertThat(failureOf(text(client, page)).retryable()).isTrue();

        origin.serve("/robots.txt", Answer.status(404));
        assertThat(text(client, page).join()).isEqualTo("page");
    }

    @Test
    void aTrustedApiIsNotAsked() {
        assertThat(text(client, UpstreamRequest.get(page).trusted()).join()).isEqualTo("page");
        assertThat(origin.requests("/robots.txt")).isEmpty();
    }
}
