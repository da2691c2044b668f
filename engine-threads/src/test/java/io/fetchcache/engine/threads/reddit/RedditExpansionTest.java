package io.fetchcache.engine.threads.reddit;

import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.json;
import static io.fetchcache.engine.threads.Fetching.links;
import static io.fetchcache.engine.threads.Fetching.start;
import static io.fetchcache.testing.threads.RedditJson.comment;
import static io.fetchcache.testing.threads.RedditJson.listing;
import static io.fetchcache.testing.threads.RedditJson.more;
import static io.fetchcache.testing.threads.RedditJson.thread;
import static io.fetchcache.testing.threads.RedditReplay.MORE_PATH;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.Origin;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class RedditExpansionTest extends RedditFixture {

    @Test
    void everyCommentAppearsOnceUnderItsParent() {
        Random random = new Random(1);
        List<String> expected = new ArrayList<>(List.of("a<p1"));
        List<String> collapsed = new ArrayList<>();
        for (int i = 0; i < 600; i++) {
            String parent = i < 2 || random.nextBoolean() ? "t3_p1" : "t1_m" + random.nextInt(i);
            reddit.pool(comment("m" + i, parent, "says " + i));
            expected.add("m" + i + "<" + parent.substring(3));
            // Like Reddit's, this node lists replies too, and one id that never comes back.
            collapsed.add("m" + i);
        }
        collapsed.add(50, "lost");
        reddit.serve(PATH, thread("p1", comment("a", "t3_p1", "first"), more("t3_p1", collapsed)));

        Document document = fetch(engine, URL, "format=json", "expand=40");

        assertThat(links(document)).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(json(document).at("/post/truncated").booleanValue()).isFalse();
        List<List<String>> batches = reddit.batches();
        assertThat(batches.subList(0, batches.size() - 1)).isNotEmpty().allMatch(ids -> ids.size() == 100);
        assertThat(batches.stream().flatMap(List::stream)).doesNotHaveDuplicates();
    }

    @Test
    void oneCallFillsManyGapsAndNewGapsAreFollowed() {
        reddit.serve(
                PATH,
                thread(
                        "p1",
                        comment("a", "t3_p1", "one", more("t1_a", List.of("b"))),
                        comment("c", "t3_p1", "two", more("t1_c", List.of("d")))));
        String things =
                String.join(",", comment("b", "t1_a", "three"), comment("d", "t1_c", "four"), more("t1_d", List.of()));
        reddit.serve(MORE_PATH, Answer.json("{\"json\":{\"errors\":[],\"data\":{\"things\":[" + things + "]}}}"));
        reddit.serve(PATH + "/_/d", thread("p1", comment("d", "t1_c", "four", comment("e", "t1_d", "five"))));

        assertThat(links(fetch(engine, URL, "format=json"))).containsExactly("a<p1", "b<a", "c<p1", "d<c", "e<d");
        assertThat(reddit.batches()).containsExactly(List.of("b", "d"));
    }

    @Test
    void aContinuationThatOnlyRepeatsItselfIsAskedOnce() {
        String stuck = thread("p1", comment("a", "t3_p1", "one", more("t1_a", List.of())));
        reddit.serve(PATH, stuck);
        reddit.serve(PATH + "/_/a", stuck);

        assertThat(links(fetch(engine, URL, "format=json"))).containsExactly("a<p1");
        assertThat(reddit.origin().requests(PATH + "/_/a")).hasSize(1);
    }

    @Test
    void aSpentBudgetLeavesAGapButIsNotPartial() {
        serveCollapsed(250);

        Document document = fetch(engine, URL, "format=json", "expand=2");

        assertThat(links(document)).hasSize(201);
        assertThat(json(document).at("/post/hidden_more").intValue()).isEqualTo(50);
        assertThat(document.metadata()).doesNotContainKeys("partial", "notice");
    }

    @Test
    void nothingIsAskedForThatTheCapsWouldCut() {
        reddit.serve(
                PATH,
                thread(
                        "p1",
                        comment("a", "t3_p1", "one", more("t1_a", List.of("b"))),
                        comment("c", "t3_p1", "two", more("t1_c", List.of("d"))),
                        more("t3_p1", List.of("e"))));
        reddit.pool(listing(comment("b", "t1_a", "three")));

        assertThat(links(fetch(engine, URL, "format=json", "max_top_level=1"))).containsExactly("a<p1", "b<a");
        assertThat(links(fetch(engine, URL, "format=json", "max_comments=2"))).containsExactly("a<p1", "c<p1");
        assertThat(reddit.batches()).containsExactly(List.of("b"));
    }

    @Test
    void a429MidwayGivesAPartialThreadAndHoldsTheHost() {
        serveCollapsed(150);
        reddit.serve(MORE_PATH, exchange -> {
            reddit.serve(MORE_PATH, Answer.status(429).withHeader("Retry-After", "60"));
            reddit.moreChildren(exchange);
        });

        Document partial = fetch(engine, URL, "format=json");

        assertThat(links(partial)).hasSize(101);
        assertThat(partial.text().toString())
                .startsWith("{\"note\":\"50 more replies could not be loaded (http_429)\"");
        assertThat(partial.metadata())
                .containsEntry("partial", "true")
                .containsEntry("partial_reason", "http_429")
                .containsEntry("missing_replies", "50");
        assertThat(partial.notice().orElseThrow()).contains("after 60s");
        assertThat(failureOf(start(engine, URL)).reason()).isEqualTo(Reason.HTTP_429);
        assertThat(reddit.origin().requests(PATH)).hasSize(1);

        reddit.serve(MORE_PATH, reddit::moreChildren);
        time.advance(Duration.ofSeconds(60));
        assertThat(links(fetch(engine, URL, "format=json"))).hasSize(151);
    }

    @Test
    void errorsInsideA200AreAFailedExpansion() {
        serveCollapsed(3);
        reddit.serve(MORE_PATH, Answer.json("{\"json\":{\"errors\":[[\"TOO_MANY\"]]}}"));

        assertThat(fetch(engine, URL).metadata()).containsEntry("partial_reason", "bad_response");
    }

    @Test
    void runningOutOfTimeMidwayKeepsWhatWasRead() throws InterruptedException {
        serveCollapsed(3);
        Origin.Stall stall = reddit.origin().stall(MORE_PATH, reddit::moreChildren);
        CompletableFuture<Document> fetch =
                start(withApp().timeout(Duration.ofSeconds(5)).build(), URL, "format=json");
        stall.awaitArrival();

        time.advance(Duration.ofSeconds(5));
        // The request can arrive before its alarm is set, so time keeps trickling.
        Eventually.holds("the fetch ends", () -> {
            time.advance(Duration.ofMillis(10));
            return fetch.isDone();
        });

        assertThat(links(fetch.join())).containsExactly("a<p1");
        assertThat(fetch.join().metadata()).containsEntry("partial_reason", "timeout");
    }

    @Test
    void fetchesTakeTurnsAtMorechildrenAndACancelledOneGivesUpItsTurn() throws InterruptedException {
        serveCollapsed(3);
        reddit.serve("/comments/p2", thread("p2"));
        Origin.Stall stall = reddit.origin().stall(MORE_PATH, reddit::moreChildren);
        CompletableFuture<Document> first = start(engine, URL);
        stall.awaitArrival();
        CompletableFuture<Document> second = start(engine, URL, "format=json");
        Eventually.holds(
                "the second has its thread",
                () -> reddit.origin().requests(PATH).size() == 2);
        // Other requests go on meanwhile, which also gives a second call the time to arrive if it were sent.
        for (int i = 0; i < 20; i++) {
            fetch(engine, "https://redd.it/p2");
        }
        assertThat(reddit.batches()).hasSize(1);

        first.cancel(false);
        Eventually.holds("the second call is sent", () -> reddit.batches().size() == 2);
        stall.release();

        assertThat(links(second.join())).hasSize(4);
    }
}
