package io.fetchcache.it.threads;

import static io.fetchcache.testing.threads.RedditJson.comment;
import static io.fetchcache.testing.threads.RedditJson.listing;
import static io.fetchcache.testing.threads.RedditJson.more;
import static io.fetchcache.testing.threads.RedditJson.post;
import static io.fetchcache.testing.threads.RedditJson.quoted;
import static io.fetchcache.testing.threads.RedditJson.thread;
import static io.fetchcache.testing.threads.RedditReplay.MORE_PATH;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import io.fetchcache.testing.threads.HackerNewsReplay;
import io.fetchcache.testing.threads.RedditReplay;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class ThreadsIT {
    private static final String REDDIT = "https://www.reddit.com";
    private static final String HACKER_NEWS = "https://news.ycombinator.com";
    private static final String DECODE_TOON = """
            import { decode } from '@toon-format/toon';
            import { json } from 'node:stream/consumers';
            console.log(JSON.stringify((await json(process.stdin)).map(text => decode(text, { strict: true }))));
            """;
    private static final List<String> AWKWARD_TEXT = List.of(
            "true", "null", "007", "1e5", "-", "- ", "+1", "1.", ".5", "#", ",", ": ", "[0]:", "{a}", "\"", "\\", "|",
            "\n", "\r", "\t", " ", "\u00a0", "\ufeff", "\u2028", "\u0001", "\013", "é🙂", "word");

    private static RedditReplay reddit;
    private static HackerNewsReplay hackerNews;
    private static SiteBehindProxy site;
    private static Replica server;

    @BeforeAll
    static void start(@TempDir Path scratch) throws IOException, GeneralSecurityException {
        reddit = new RedditReplay();
        hackerNews = new HackerNewsReplay();
        site = new SiteBehindProxy(
                "news.ycombinator.com",
                "<title>Tides</title><article><p>" + "The site's own page says why there are two tides. ".repeat(9),
                scratch);
        server = site.usedBy(Product.onLoopback())
                .with("OMNIFEED_REDDIT_API_URL", reddit.baseUrl())
                .with("OMNIFEED_REDDIT_CLIENT_ID", "app")
                .with("OMNIFEED_REDDIT_CLIENT_SECRET", "hush-hush")
                .with("OMNIFEED_HN_ALGOLIA_URL", hackerNews.algolia().url(""))
                .with("OMNIFEED_HN_FIREBASE_URL", hackerNews.firebase().url(""))
                .serve();
    }

    @AfterAll
    static void stop() throws IOException {
        server.close();
        site.close();
        hackerNews.close();
        reddit.close();
    }

    @Test
    void eightSpellingsAtOnceAreOneCrawl() throws InterruptedException {
        Origin.Stall stall =
                reddit.origin().stall("/comments/one", Answer.json(thread("one", comment("a", "t3_one", "The moon"))));
        List<String> spellings = List.of(
                "https://www.reddit.com/r/sea/comments/one/tides/",
                "https://old.reddit.com/r/Sea/comments/one/",
                "http://np.reddit.com/r/sea/comments/one/tides/?utm_source=share&share_id=x",
                "https://m.reddit.com/user/poster/comments/one/tides#top",
                "reddit.com/comments/ONE",
                "https://new.reddit.com/r/sea/comments/one/tides/.json",
                "https://sh.reddit.com/gallery/one",
                "https://redd.it/one");

        List<CompletableFuture<Response>> replies =
                spellings.stream().map(server::fetchAsync).toList();
        stall.awaitArrival();
        stall.release();

        assertThat(replies.stream().map(CompletableFuture::join))
                .allSatisfy(reply -> assertThat(reply.text()).endsWith("- by_a (3): The moon"))
                .extracting(reply -> reply.metadata("source"))
                .isEqualTo(spellings);
        assertThat(reddit.origin().requests("/comments/one")).hasSize(1);
        assertThat(server.log()).doesNotContain("hush-hush", "token-1");
    }

    @Test
    void a429MidwayIsPartialUncachedAndHeldAndTheNextCallerGetsItAll() {
        List<String> ids = IntStream.range(0, 150).mapToObj(i -> "m" + i).toList();
        reddit.serve("/comments/held", thread("held", more("t3_held", ids)));
        ids.forEach(id -> reddit.pool(comment(id, "t3_held", "says " + id)));
        reddit.serve(MORE_PATH, exchange -> {
            reddit.serve(MORE_PATH, Answer.status(429).withHeader("Retry-After", "2"));
            reddit.moreChildren(exchange);
        });

        Response partial = server.fetch(REDDIT + "/comments/held");
        reddit.serve(MORE_PATH, reddit::moreChildren);
        Response whole = server.fetch(REDDIT + "/comments/held");

        assertThat(partial.metadata("comments")).isEqualTo("100");
        assertThat(partial.metadata("partial")).isEqualTo("true");
        assertThat(partial.metadata("notice")).contains("50 more replies could not be loaded (http_429)");
        assertThat(partial.metadata("cached_at")).isEmpty();
        assertThat(Duration.between(
                        reddit.origin().requests(MORE_PATH).get(1).at(),
                        reddit.origin().requests("/comments/held").get(1).at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(2));
        assertThat(whole.metadata("comments")).isEqualTo("150");
        assertThat(whole.metadata("partial")).isEmpty();
        assertThat(server.fetch(REDDIT + "/comments/held").metadata("cache")).isEqualTo("hit");
    }

    @Test
    void aFailingEngineGivesThePageAndThenTheRealThread() {
        String url = HACKER_NEWS + "/item?id=1";
        hackerNews.serveTree(1, Answer.status(500));
        hackerNews.serveItem(1, Answer.status(500));

        Response fallback = server.fetch(url);
        Response namedFormat = server.fetch(url, "format=json");
        hackerNews.serveStory(1, HackerNewsReplay.comment(2, "The moon"));
        Response recovered = server.fetch(url);

        assertThat(fallback.text()).as(fallback.body()).contains("The site's own page");
        assertThat(fallback.metadata("fallback_from")).isEqualTo("hackernews");
        assertThat(fallback.metadata("notice")).contains("site_error");
        assertThat(namedFormat.errorCode()).isEqualTo("upstream_error");
        assertThat(recovered.text()).endsWith("- by_2: The moon");
        assertThat(recovered.metadata("fallback_from")).isEmpty();
        assertThat(site.requests())
                .containsExactly("CONNECT news.ycombinator.com:443 HTTP/1.1", "GET /item?id=1 HTTP/1.1");
    }

    @Test
    void aThreadThatTurnsPrivateIsNeitherRenderedNorServedFromItsOldCopy() {
        String url = REDDIT + "/comments/shut";
        reddit.serve("/comments/shut", thread("shut"));
        server.fetch(url);
        reddit.serve("/comments/shut", Answer.json("{\"reason\":\"private\"}").withStatus(403));

        assertThat(server.fetch(url, "no_cache=true").errorCode()).isEqualTo("blocked");
        assertThat(server.fetch(url).body()).contains("This subreddit is private");
        assertThat(site.requests()).noneMatch(request -> request.contains("reddit"));
    }

    @Test
    void theReferenceDecoderReadsToonAsTheSameValueAsJson() {
        List<String> urls = serveAwkwardDocuments();

        Product.Result decoded = Product.run(
                new ProcessBuilder("node", "--input-type=module", "--eval", DECODE_TOON)
                        .directory(Product.ROOT.resolve("it-tests").toFile()),
                array(urls.stream().map(url -> quoted(textOf(url, "toon")))).getBytes(UTF_8));

        assertThat(decoded.stderr()).isEmpty();
        // JavaScript writes 1.0 as 1.
        String json = array(urls.stream().map(url -> textOf(url, "json"))).replace("_ratio\":1.0", "_ratio\":1");
        assertThat(JsonMapper.shared().readTree(decoded.stdout()).toPrettyString())
                .isEqualTo(JsonMapper.shared().readTree(json).toPrettyString());
    }

    /** Every kind of document, with text that an encoder has to quote in tables, in lists and as fields. */
    private static List<String> serveAwkwardDocuments() {
        Random random = new Random(5);
        List<String> texts = new ArrayList<>(AWKWARD_TEXT);
        for (int i = 0; i < 400; i++) {
            texts.add(random.ints(3, 0, AWKWARD_TEXT.size())
                    .mapToObj(AWKWARD_TEXT::get)
                    .collect(Collectors.joining()));
        }
        List<String> comments = new ArrayList<>(List.of(more("t3_odd", List.of("x")), more("t1_1", List.of())));
        List<String> posts = new ArrayList<>();
        List<String> items = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            String text = quoted(texts.get(i));
            comments.add(comment(Integer.toString(i), "t3_odd", texts.get(i)));
            posts.add(post("1e" + i, "\"upvote_ratio\":1.0,\"title\":" + text + ",\"selftext\":" + text));
            items.add(HackerNewsReplay.comment(100 + i, texts.get(i)));
        }
        reddit.serve("/comments/odd", Answer.json(thread("odd", comments.toArray(String[]::new))));
        reddit.serve("/comments/empty", thread("empty"));
        reddit.serve("/r/sea/hot", listing(posts.toArray(String[]::new)));
        hackerNews.serveStory(9, items.toArray(String[]::new));
        hackerNews.algolia().serve("/api/v1/search", Answer.json("""
                {"hits": [{"objectID": "9", "title": "Ask: a, b"}, {"objectID": "8", "title": "#1", "url": "u"}]}"""));
        return List.of(
                REDDIT + "/comments/odd",
                REDDIT + "/comments/empty",
                REDDIT + "/r/sea",
                HACKER_NEWS + "/item?id=9",
                HACKER_NEWS + "/news");
    }

    private static String textOf(String url, String format) {
        Response reply = server.fetch(url, "expand=0", "format=" + format);
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return reply.text();
    }

    private static String array(Stream<String> values) {
        return values.collect(Collectors.joining(",", "[", "]"));
    }
}
