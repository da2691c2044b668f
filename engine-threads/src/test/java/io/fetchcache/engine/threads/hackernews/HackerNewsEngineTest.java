package io.fetchcache.engine.threads.hackernews;

import static io.fetchcache.engine.threads.Fetching.claim;
import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.json;
import static io.fetchcache.engine.threads.Fetching.links;
import static io.fetchcache.engine.threads.Fetching.start;
import static io.fetchcache.testing.threads.HackerNewsReplay.comment;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.Fetching;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.threads.HackerNewsReplay;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class HackerNewsEngineTest {
    private static final String SITE = "https://news.ycombinator.com";
    private static final String URL = SITE + "/item?id=1";
    private static final String STORY = "\"title\":\"Tides &amp; time\",\"score\":41,\"descendants\":9";

    private final FakeTime time = new FakeTime();
    private final HackerNewsReplay apis = new HackerNewsReplay();
    private final UpstreamClient client = Fetching.clientOn(time);
    private final HackerNewsEngine engine = HackerNewsEngine.builder(client)
            .algoliaUrl(apis.algolia().url("/"))
            .firebaseUrl(apis.firebase().url(""))
            .build();

    @AfterEach
    void stop() {
        client.close();
        apis.close();
    }

    private void serveReply(long id, long... kids) {
        apis.serveItem(id, "\"parent\":1,\"text\":\"says " + id + "\"", kids);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            http://News.YCombinator.com/item?p=2&id=007#8, /item?id=7
            https://news.ycombinator.com,                  /news
            https://news.ycombinator.com/front,
            https://news.ycombinator.com/show/,            /show
            https://news.ycombinator.com/news?p=2,
            https://news.ycombinator.com/front?day=2020-01-01,
            https://news.ycombinator.com/item?id=x,
            https://news.ycombinator.com/item?pid=7,
            https://news.ycombinator.com/user?id=7,
            """)
    void claimsItemsAndFirstPagesInOneSpelling(String url, String canonical) {
        assertThat(claim(engine, url).map(FetchRequest::url).orElse(null))
                .isEqualTo(canonical == null ? null : SITE + canonical);
        claim(engine, url)
                .ifPresent(claimed -> assertThat(engine.claim(claimed)).contains(claimed));
    }

    @Test
    void optionsThatMeanTheSameAreTheSame() {
        assertThat(claim(engine, URL, "max_comments=0", "sort=new")).isEqualTo(claim(engine, URL, "max_comments=500"));
        assertThat(claim(engine, URL, "max_comments=9999")).isEqualTo(claim(engine, URL, "max_comments=5000"));
    }

    @Test
    void algoliaGivesTheTreeAndFirebaseTheRank() {
        apis.serveStory(1, comment(2, "low", comment(5, "")), comment(3, "", comment(4, "<p>orphan</p>")));
        apis.serveItem(1, STORY + ",\"url\":\"https://sea.example/\"", 3, 2);

        assertThat(json(fetch(engine, URL, "format=json")))
                .isEqualTo(JsonMapper.shared().readTree("""
                {"story": {"id": 1, "title": "Tides & time", "author": "by_1", "url": "https://sea.example/",
                  "points": 41, "created": 1700000000, "total_comments": 9, "truncated": false},
                 "comments": [
                  {"id": 3, "parent_id": 1, "author": "[deleted]", "body": "[deleted]", "created": 1700000100},
                  {"id": 4, "parent_id": 3, "author": "by_4", "body": "orphan", "created": 1700000100},
                  {"id": 2, "parent_id": 1, "author": "by_2", "body": "low", "created": 1700000100}]}"""));
        assertThat(apis.firebase().requests()).hasSize(1);
    }

    @Test
    void commentHtmlKeepsItsLinksCodeAndQuotes() {
        assertThat(CommentHtml.toMarkdown(
                        "&gt; it&#x27;s <i>late</i><p>See <a href=\"https:&#x2F;&#x2F;sea.example&#x2F;"
                                + "tables\">https:&#x2F;&#x2F;sea.example&#x2F;ta...</a> and <a href=\"item?id=2\">this</a>"
                                + "<p><pre><code>  if a &lt; b:\n    go()\n</code></pre>&gt;50% agree"))
                .isEqualTo("""
                        > it's *late*

                        See <https://sea.example/tables> and [this](https://news.ycombinator.com/item?id=2)

                        ```
                          if a < b:
                            go()
                        ```

                        \\>50% agree""");
    }

    @Test
    void aCommentsUrlGivesItsSubtree() {
        apis.serveTree(1, Answer.json(comment(1, "The moon", comment(2, "Yes"))));
        apis.serveItem(1, "\"parent\":9,\"text\":\"The moon\"", 2);

        assertThat(fetch(engine, URL).text().toString())
                .startsWith("# Comment by by_1\n")
                .contains("- In reply to: " + SITE + "/item?id=9\n- Text: The moon\n")
                .endsWith("\n- by_2: Yes");
    }

    @Test
    void aPollListsItsOptions() {
        apis.serveItem(1, STORY + ",\"text\":\"Which?\",\"parts\":[8,7]");
        apis.serveItem(7, "\"text\":\"Neap\",\"score\":1");
        apis.serveItem(8, "\"text\":\"Spring\",\"score\":5");

        assertThat(json(fetch(engine, URL, "format=json")).at("/story/text").asString())
                .isEqualTo("Which?\n\nPoll:\n- Spring (5 votes)\n- Neap (1 vote)");
    }

    @Test
    void firebaseSuppliesTopLevelCommentsThatAlgoliaLacks() {
        apis.serveStory(1, comment(2, "old"));
        apis.serveItem(1, STORY, 3, 2, 5, 6, 7);
        serveReply(3, 4);
        serveReply(4);
        apis.serveItem(5, "\"parent\":1,\"dead\":true,\"text\":\"spam\"");
        apis.serveItem(6, "\"parent\":1,\"deleted\":true");

        Document document = fetch(engine, URL, "format=json");

        assertThat(links(document)).containsExactly("3<1", "4<3", "2<1");
        assertThat(document.metadata()).doesNotContainKeys("partial", "truncated_from");
    }

    @Test
    void liveRepliesUnderAFlaggedCommentAreFoundAtAnyDepth() {
        apis.serveStory(1, comment(2, "top"));
        apis.serveItem(1, STORY, 2);
        apis.serveItem(3, "\"parent\":2,\"dead\":true,\"text\":\"[flagged]\"");
        apis.serveItem(4, "\"parent\":3,\"dead\":true,\"text\":\"rude\"");
        apis.algolia().serve("/api/v1/search", Answer.json(Fetching.quoted("""
                {'nbHits':4,'hits':[{'objectID':'6','parent_id':5,'comment_text':'Agreed'},
                                    {'objectID':'2','parent_id':1,'comment_text':'top'}]}""")));
        apis.algolia()
                .serve(
                        "/api/v1/search_by_date",
                        Answer.json(Fetching.quoted(
                                "{'nbHits':1,'hits':[{'objectID':'5','parent_id':4,'comment_text':'Not so'}]}")));

        Document document = fetch(engine, URL);

        assertThat(links(fetch(engine, URL, "format=json"))).containsExactly("2<1", "3<2", "4<3", "5<4", "6<5");
        assertThat(Fetching.lineAt(document, "5")).isEqualTo("      - [deleted]: Not so");
        assertThat(document.text().toString()).doesNotContain("rude");

        apis.algolia().serve("/api/v1/search", Answer.status(500));
        assertThat(fetch(engine, URL).metadata()).containsEntry("partial", "true");
    }

    @Test
    void withoutAlgoliaFirebaseIsReadNoFurtherThanTheCaps() {
        apis.serveTree(1, Answer.status(502));
        apis.serveItem(1, STORY, LongStream.rangeClosed(2, 40).toArray());
        LongStream.rangeClosed(2, 40).forEach(id -> serveReply(id, id + 100));
        serveReply(102);

        Document document = fetch(engine, URL, "format=json", "max_top_level=2", "max_comments=3");

        assertThat(links(document)).containsExactly("2<1", "102<2", "3<1");
        assertThat(document.metadata()).containsKey("truncated_from").doesNotContainKey("partial");
        assertThat(apis.firebase().requests()).hasSize(4);
    }

    @Test
    void aStalledAlgoliaLeavesFirebaseTimeToAnswer() throws InterruptedException {
        Origin.Stall stall = apis.algolia().stall("/api/v1/items/1", Answer.status(500));
        apis.serveItem(1, STORY, 2);
        serveReply(2);
        CompletableFuture<Document> fetch = start(engine, URL, "format=json");
        stall.awaitArrival();
        Eventually.holds("only Algolia is open", () -> client.fetchesInFlight() == 1);
        // A whole other fetch goes through the same pool, so Firebase's reply has been read by its end.
        fetch(engine, SITE + "/item?id=2");

        time.advance(Duration.ofSeconds(15));

        assertThat(links(fetch.join())).containsExactly("2<1");
    }

    @Test
    void aFailedWalkIsPartial() {
        apis.serveItem(1, STORY, 2);
        serveReply(2, 3);
        apis.serveItem(3, Answer.status(500));

        Document document = fetch(engine, URL);

        assertThat(document.text().toString()).endsWith("- by_2 [+1 under 2]: says 2");
        assertThat(document.metadata()).containsEntry("partial", "true").containsEntry("missing_replies", "1");
    }

    @Test
    void withoutFirebaseTheThreadSaysThatItIsUnranked() {
        apis.serveStory(1, comment(2, "only"));
        apis.serveItem(1, Answer.status(500));

        assertThat(fetch(engine, URL).text().toString()).endsWith("1 shown, not in rank order.\n\n- by_2: only");
    }

    @Test
    void aNullOrDeletedItemIsNotFoundAndIsNotRenderedInstead() {
        FetchException missing = failureOf(start(engine, URL));
        apis.serveStory(1);
        apis.serveItem(1, "\"deleted\":true");
        FetchException deleted = failureOf(start(engine, URL));

        assertThat(missing).hasMessageContaining("no item 1");
        assertThat(deleted).hasMessageContaining("was deleted");
        assertThat(List.of(missing, deleted))
                .allMatch(failure -> failure.reason() == Reason.NOT_FOUND)
                .noneMatch(engine::allowsFallbackAfter);
    }

    @Test
    void whenBothApisFailTheErrorNamesTheCauseAndThePageMayStandIn() {
        apis.serveTree(1, Answer.html("<h1>Maintenance</h1>"));
        apis.serveItem(1, Answer.status(429));

        FetchException failure = failureOf(start(engine, URL));

        assertThat(failure).hasMessageContaining("Algolia").hasMessageContaining("an HTML page");
        assertThat(engine.allowsFallbackAfter(failure)).isTrue();
    }

    @Test
    void a404FromFirebaseDoesNotHideThatAlgoliaIsDown() {
        apis.serveItem(1, Answer.status(404));
        assertThat(failureOf(start(engine, URL)).reason()).isEqualTo(Reason.NOT_FOUND);

        apis.serveTree(1, Answer.status(500));
        assertThat(failureOf(start(engine, URL)).reason()).isEqualTo(Reason.SITE_ERROR);
    }

    @Test
    void aChain5000DeepIsReadWhole() {
        StringBuilder chain = new StringBuilder();
        LongStream.rangeClosed(2, 5001)
                .forEach(id -> chain.append(comment(id, "reply").replace("]}", "")));
        apis.serveStory(1, chain + "]}".repeat(5000));

        assertThat(links(fetch(engine, URL, "format=json", "max_comments=5000")))
                .hasSize(5000)
                .endsWith("5001<5000");
        assertThat(fetch(engine, URL).text().toString())
                .contains("4500 more left out by max_comments=500")
                .endsWith("- by_501 [level 500, +4500 under 501]: reply");
    }

    @Test
    void aFeedTakesItsOrderFromFirebaseAndWorksWithEitherApi() {
        Answer hits = Answer.json("""
                {"hits": [{"objectID": "9", "title": "Stale", "points": 90},
                          {"objectID": "2", "title": "Second", "url": null, "points": 50, "num_comments": 4}]}""");
        apis.algolia().serve("/api/v1/search", hits);
        apis.firebase().serve("/v0/topstories.json", Answer.json("[1,2]"));
        apis.serveItem(1, STORY);
        assertThat(titlesOnFrontPage()).containsExactly("Tides & time", "Second");
        assertThat(fetch(engine, SITE).text().toString()).contains("\n2. [Second](" + SITE + "/item?id=2): ");

        apis.algolia().serve("/api/v1/search", Answer.status(500));
        assertThat(titlesOnFrontPage()).containsExactly("Tides & time");

        apis.firebase().serve("/v0/topstories.json", Answer.status(500));
        assertThat(failureOf(start(engine, SITE)).reason()).isEqualTo(Reason.SITE_ERROR);

        apis.algolia().serve("/api/v1/search", hits);
        assertThat(titlesOnFrontPage()).containsExactly("Stale", "Second");
    }

    private List<String> titlesOnFrontPage() {
        return json(fetch(engine, SITE, "format=json")).findValuesAsString("title");
    }
}
