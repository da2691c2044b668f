package io.fetchcache.engine.threads.discourse;

import static io.fetchcache.engine.threads.Fetching.claim;
import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.items;
import static io.fetchcache.engine.threads.Fetching.lineAt;
import static io.fetchcache.engine.threads.Fetching.matches;
import static io.fetchcache.engine.threads.Fetching.quoted;
import static io.fetchcache.engine.threads.Fetching.start;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class DiscourseEngineTest {
    private final Origin forum = Origin.start();
    private final UpstreamClient client = UpstreamClient.builder()
            .guard(AddressGuard.allowing(List.of("127.0.0.1/32")))
            .hostBudget(new HostBudget(4, Duration.ZERO))
            .build();
    private final DiscourseEngine engine = DiscourseEngine.builder(client)
            .hosts(List.of("127.0.0.1", "Forum.example"))
            .build();

    @AfterEach
    void stop() {
        client.close();
        forum.close();
    }

    /** Post numbers are even, as if the others were deleted, and ids run the other way. */
    private static String post(int index) {
        return quoted(
                "{'id':%d,'post_number':%d,'username':'u%d','reply_to_post_number':2,'cooked':'<p>says-%d</p>'}",
                9000 - index, 2 * index, index, index);
    }

    private void serveTopic(int count, int mostInAReply) {
        forum.serve(
                "/t/5.json",
                Answer.json(quoted(
                        "{'title':'Tides','posts_count':%d,'post_stream':{'posts':[%s],'stream':[%s]}}",
                        count,
                        items(1, 20, DiscourseEngineTest::post),
                        items(1, count, index -> "" + (9000 - index)))));
        forum.serve("/t/5/posts.json", exchange -> {
            String posts =
                    HttpUrl.get(forum.url(exchange.getRequestURI().toString()))
                            .queryParameterValues("post_ids[]")
                            .stream()
                            .limit(mostInAReply)
                            .sorted()
                            .map(id -> post(9000 - Integer.parseInt(id)))
                            .collect(Collectors.joining(","));
            Answer.json(quoted("{'post_stream':{'posts':[%s]}}", posts)).handle(exchange);
        });
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            https://forum.example/t/tides/5/12?u=ann, https://forum.example/t/5
            https://forum.example/t/5/12,             https://forum.example/t/5
            https://forum.example/n/2024-tides/5/,    https://forum.example/t/5
            https://forum.example/help/t/tides/5,     https://forum.example/help/t/5
            https://other.example/t/tides/5/12,       https://other.example/t/tides/5/12
            https://forum.example/t/tides/5.json,
            https://forum.example/c/tides/5,
            https://me:pw@forum.example/t/5,
            """)
    void onlyAListedForumsSpellingsAreMerged(String url, String canonical) {
        assertThat(claim(engine, url).map(FetchRequest::url).orElse(null)).isEqualTo(canonical);
        claim(engine, url)
                .ifPresent(claimed -> assertThat(engine.claim(claimed)).contains(claimed));
    }

    @ParameterizedTest
    @CsvSource({"markdown,100", "json,100", "toon,100", "markdown,20"})
    void everyPostAppearsOnceAndInOrder(String format, int mostInAReply) {
        serveTopic(446, mostInAReply);

        Document document = fetch(engine, forum.url("/t/tides/5"), "format=" + format);

        assertThat(String.join(",", matches(document, "says-\\d+"))).isEqualTo(items(1, 446, index -> "says-" + index));
        assertThat(document.text().toString()).doesNotContain("more");
    }

    @Test
    void aCapSavesRequestsAndAPostIsFoundByItsNumber() {
        serveTopic(446, 100);

        Document document = fetch(engine, forum.url("/t/5"), "max_comments=20");

        assertThat(lineAt(document, "/5/40"))
                .startsWith("- u20 [#40, reply to #2, ")
                .isEqualTo(lineAt(document, "post_40"));
        assertThat(document.text().toString()).contains("About 426 more not read");
        assertThat(forum.requests()).hasSize(1);
    }

    @Test
    void aTopicWithNoListOfIdsIsReadByPages() {
        forum.serve("/t/5.json", exchange -> {
            String query = exchange.getRequestURI().getQuery();
            int page = query == null ? 1 : Math.min(3, Integer.parseInt(query.substring("page=".length())));
            Answer.json(quoted(
                            "{'posts_count':60,'post_stream':{'posts':[%s]}}",
                            items(page * 20 - 19, page * 20, DiscourseEngineTest::post)))
                    .handle(exchange);
        });

        assertThat(matches(fetch(engine, forum.url("/t/5")), "says-\\d+")).hasSize(60);
    }

    @Test
    void aRateLimitMidwayLeavesThePostsThatWereRead() {
        serveTopic(446, 100);
        forum.serve("/t/5/posts.json", Answer.text("Slow down").withStatus(429).withHeader("Retry-After", "40"));

        assertThat(fetch(engine, forum.url("/t/5")).notice().orElseThrow()).contains("426 more posts", "after 40s");
    }

    @Test
    void evenAListedForumIsBehindTheAddressGuard() {
        try (UpstreamClient guarded = UpstreamClient.builder().build()) {
            Engine listed =
                    DiscourseEngine.builder(guarded).hosts(List.of("127.0.0.1")).build();

            assertThat(failureOf(start(listed, forum.url("/t/5"))).reason()).isEqualTo(Reason.INVALID_REQUEST);
            assertThat(forum.requests()).isEmpty();
        }
    }

    @Test
    void whatOnlyTheForumsScriptsWouldShowIsWrittenOut() {
        String html = """
                <p><span class="math">\\{a_1\\}</span> <span class="chcklst-box checked fa"></span> done</p>
                <div class="poll" data-poll-name="p"><ul><li data-poll-option-id="a">Yes</li></ul>
                <div class="poll-info">0 voters</div></div>
                <div class="video-placeholder-container" data-video-src="/v.mp4"></div>
                <aside class="onebox"><header class="source"><a href="https://x.example/1">x</a></header>Said.</aside>""";

        assertThat(markdownOf(html, quoted("[{'name':'p','options':[{'id':'a','votes':5}]}]")))
                .isEqualTo("""
                        $\\{a_1\\}$ ☒ done

                        - Yes (5 votes)

                        [Video](https://forum.example/v.mp4)

                        > [x](https://x.example/1)
                        >
                        > Said.""");
    }

    private static String markdownOf(String html, String polls) {
        JsonMapper mapper = JsonMapper.shared();
        return PostHtml.toMarkdown(
                mapper.createObjectNode().put("cooked", html).set("polls", mapper.readTree(polls)),
                "https://forum.example");
    }

    @Test
    void postsThatTheForumListsButDoesNotSendMakeTheTopicPartial() {
        serveTopic(446, 0);

        Document document = fetch(engine, forum.url("/t/5"));

        assertThat(document.metadata()).containsEntry("partial", "true").containsEntry("missing_replies", "426");
    }

    @Test
    void theForumsOwnDecorationsAreDropped() {
        String html = """
                <aside class="quote"><div class="title"><img class="avatar" src="/a.png" alt="A"> ann:</div>
                <blockquote><p>Why?</p></blockquote></aside><p>Moon <img class="emoji" src="/e.png" alt=":moon:"></p>
                <div class="lightbox-wrapper"><a class="lightbox" href="/big.png"><img src="/small.png" alt="Tide chart">
                <div class="meta">chart 800x600 47 KB</div></a></div>""";

        assertThat(markdownOf(html, "[]"))
                .isEqualTo("ann:\n\n> Why?\n\nMoon :moon:\n\n![Tide chart](https://forum.example/big.png)");
    }
}
