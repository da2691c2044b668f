package io.fetchcache.engine.threads.reddit;

import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.json;
import static io.fetchcache.engine.threads.Fetching.links;
import static io.fetchcache.engine.threads.Fetching.start;
import static io.fetchcache.testing.threads.RedditJson.comment;
import static io.fetchcache.testing.threads.RedditJson.listing;
import static io.fetchcache.testing.threads.RedditJson.more;
import static io.fetchcache.testing.threads.RedditJson.post;
import static io.fetchcache.testing.threads.RedditJson.thread;
import static io.fetchcache.testing.threads.RedditJson.threadOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.threads.Fetching;
import io.fetchcache.testing.Answer;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class RedditContentTest extends RedditFixture {

    private void serveSmallThread() {
        reddit.serve(
                PATH,
                thread(
                        "p1",
                        comment("a", "t3_p1", "The moon.\n\nMostly.", comment("b", "t1_a", "And <the> sun & wind")),
                        comment("c", "t3_p1", "[deleted]", comment("d", "t1_c", "Well said", more("t1_d", List.of()))),
                        comment("e", "t3_p1", "[removed]"),
                        more("t3_p1", List.of("x", "y"))));
    }

    @Test
    void aHiddenScoreIsNotShownAsANumber() {
        reddit.serve(
                PATH,
                thread("p1", comment("a", "t3_p1", "New").replace("\"score\":3", "\"score\":1,\"score_hidden\":true")));

        assertThat(Fetching.lineAt(fetch(engine, URL), "a")).isEqualTo("- by_a: New");
        assertThat(Fetching.json(fetch(engine, URL, "format=json"))
                        .at("/comments/0/score")
                        .isNull())
                .isTrue();
    }

    @Test
    void markdownNestsRepliesAndSaysWhatIsLeftOut() {
        serveSmallThread();

        assertThat(fetch(engine, URL, "expand=0").text()).hasToString("""
                # Tides

                - Posted by: poster in r/sea, 2023-11-14 22:13 UTC, 40 points, 7 comments
                - Text: Why two a day?

                ## Comments

                4 shown, sorted by top, with (score). About 2 more not read. \
                Raise expand (now 0, at most 40) to read them. \
                For the replies marked [+N under ID], fetch https://www.reddit.com/comments/p1/_/ID

                - by_a (3):
                  > The moon.
                  >
                  > Mostly.
                  - by_b (3): And <the> sun & wind
                - [deleted] (3): [deleted]
                  - by_d (3) [+more under d]: Well said""");
    }

    @Test
    void jsonHasThePostAFlatTableAndTheGaps() {
        serveSmallThread();

        Document document = fetch(engine, URL, "expand=0", "format=json", "max_comments=3", "sort=new", "limit=9");

        assertThat(json(document)).isEqualTo(JsonMapper.shared().readTree("""
                {"post": {"id": "p1", "title": "Tides", "author": "poster", "subreddit": "sea", "score": 40,
                  "upvote_ratio": 0.9, "num_comments": 7, "created": 1700000000,
                  "url": "https://www.reddit.com/r/sea/comments/p1/tides/", "selftext": "Why two a day?",
                  "permalink": "/r/sea/comments/p1/tides/", "total_comments": 7, "returned_comments": 3,
                  "hidden_more": 2, "truncated": true},
                 "comments": [
                  {"id": "a", "parent_id": "p1", "author": "by_a", "score": 3, "body": "The moon.\\n\\nMostly.",
                   "created": 1700000100},
                  {"id": "b", "parent_id": "a", "author": "by_b", "score": 3, "body": "And <the> sun & wind",
                   "created": 1700000100},
                  {"id": "c", "parent_id": "p1", "author": "[deleted]", "score": 3, "body": "[deleted]",
                   "created": 1700000100}],
                 "gaps": [{"type": "more", "parent_id": "p1", "depth": 0, "count": 2}]}"""));
        assertThat(document.metadata())
                .containsEntry("content_type", "json")
                .containsEntry("reddit_method", "client_id")
                .containsEntry("comments", "3")
                .containsEntry("gaps", "1")
                .doesNotContainKey("partial");
        assertThat(reddit.origin().requests(PATH).get(0).uri()).hasQuery("sort=new&limit=9&depth=20&raw_json=1");
    }

    @Test
    void markdownIsNoLargerThanToon() {
        serveCollapsed(50);

        assertThat(fetch(engine, URL).text().length())
                .isLessThan(fetch(engine, URL, "format=toon").text().length());
    }

    @Test
    void anEmptyThreadIsStillADocument() {
        reddit.serve(PATH, thread("p1"));

        assertThat(fetch(engine, URL).text().toString()).endsWith("## Comments\n\nNo comments.");
        assertThat(fetch(engine, URL, "format=toon").text().toString()).endsWith("\ncomments: []");
    }

    @Test
    void aChain5000DeepIsReadWholeAndItsMarkdownStaysLinear() {
        StringBuilder opening = new StringBuilder();
        StringBuilder closing = new StringBuilder();
        for (int i = 0; i < 5000; i++) {
            String[] halves = comment("c" + i, i == 0 ? "t3_p1" : "t1_c" + (i - 1), "reply", "@")
                    .split("@", -1);
            opening.append(halves[0]);
            closing.append(halves[1]);
        }
        reddit.serve(PATH, Answer.json(thread("p1", opening.append(closing).toString())));

        assertThat(links(fetch(engine, URL, "format=json"))).hasSize(5000).endsWith("c4999<c4998");
        assertThat(fetch(engine, URL, "format=toon").text().toString()).contains("comments[5000]");
        assertThat(fetch(engine, URL).text().toString())
                .endsWith("- by_c4999 (3) [level 5000]: reply")
                .hasSizeLessThan(5000 * 64);
    }

    @Test
    void aPermalinkGivesItsBranchWithTheAncestorsAskedFor() {
        reddit.serve(PATH + "/_/c", thread("p1", comment("b", "t1_a", "parent", comment("c", "t1_b", "this one"))));

        assertThat(fetch(engine, URL + "/tides/c?context=1").text().toString())
                .contains("- One branch of: " + URL)
                .endsWith("- by_b (3) [reply to a]: parent\n  - by_c (3): this one");
        assertThat(reddit.origin().requests(PATH + "/_/c").get(0).uri()).hasParameter("context", "1");
    }

    @Test
    void aVanishedCommentIsNotFoundEvenIfRedditSendsTheWholeThread() {
        reddit.serve(PATH + "/_/gone", thread("p1", comment("a", "t3_p1", "another")));

        assertThat(failureOf(start(engine, URL + "/_/gone")))
                .hasMessageContaining("no longer in its thread")
                .returns(Reason.NOT_FOUND, failure -> failure.reason());
    }

    @Test
    void galleriesPollsAndCrosspostsJoinThePostsText() {
        reddit.serve(PATH, threadOf(post("p1", """
                "selftext": "Look",
                "gallery_data": {"items": [{"media_id": "two", "caption": "Low"}, {"media_id": "one"}]},
                "media_metadata": {"one": {"status": "unprocessed"}, "two": {"s": {"u": "https://img.example/2"}}},
                "poll_data": {"options": [{"text": "Spring", "vote_count": 4}, {"text": "Neap"}]},
                "crosspost_parent_list": [{"id": "p0", "title": "Moon", "author": "first", "subreddit": "sky",
                  "selftext": "It pulls."}]""")));

        assertThat(json(fetch(engine, URL, "format=json")).at("/post/selftext").asString())
                .startsWith("Look\n\nGallery:\n- https://img.example/2 Low\n- (image unavailable)\n\n")
                .contains("Poll:\n- Spring (4 votes)\n- Neap\n\nCrosspost of \"Moon\" by first in r/sky")
                .endsWith("It pulls.");
    }

    @Test
    void aListingGivesItsPostsAndTheNextPage() {
        reddit.serve(
                "/r/sea/top",
                listing(post("p1", "\"is_self\":true"), post("p2", "\"title\":\"[x]\",\"url\":\"https://sea.example\""))
                        .replaceFirst("\"children\"", "\"after\":\"t3_p2\",\"children\""));
        String url = "https://old.reddit.com/r/sea/top/?t=week&limit=2";

        assertThat(fetch(engine, url).text().toString())
                .startsWith("# r/sea: top (week)\n\n1. [Tides](https://www.reddit.com/comments/p1): poster in r/sea")
                .contains("\n2. [\\[x\\]](https://www.reddit.com/comments/p2)", "links to https://sea.example\n")
                .endsWith("\n\nNext page: https://www.reddit.com/r/sea/top?after=t3_p2&limit=2&t=week");
        assertThat(json(fetch(engine, url, "format=json")).propertyNames())
                .containsExactly("subreddit", "sort", "t", "posts");
        assertThat(reddit.origin().requests("/r/sea/top").get(0).uri()).hasQuery("limit=2&t=week&raw_json=1");
    }
}
