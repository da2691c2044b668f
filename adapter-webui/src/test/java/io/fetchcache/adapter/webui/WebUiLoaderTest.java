package io.fetchcache.adapter.webui;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class WebUiLoaderTest {
    private static final Option<Integer> EXPAND = Option.rendering("expand", OptionType.wholeNumber(0, 40), "");
    private static final Option<Boolean> KEEP_DEPTH = Option.rendering("keep_depth", OptionType.flag(), "");
    private static final Option<Boolean> KEEP_CREATED = Option.rendering("keep_created", OptionType.flag(), "");

    private final Map<String, CompletableFuture<Document>> fetches = new HashMap<>();
    private final List<FetchRequest> requests = new ArrayList<>();
    private final MemoryBudget memory = new MemoryBudget(1_000_000);
    private final FakeTime time = new FakeTime();
    private final ListAppender<ILoggingEvent> log = new ListAppender<>();
    private final ch.qos.logback.classic.Logger logger =
            (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(WebUiLoader.class);
    private final List<Route> routes = WebUiLoader.builder(new Dispatcher() {
                @Override
                public CompletableFuture<Document> dispatch(FetchRequest request) {
                    requests.add(request);
                    return WebUiLoaderTest.this.fetch(request.url());
                }

                @Override
                public Capabilities capabilities() {
                    return new Capabilities(List.of(), List.of(EXPAND, KEEP_DEPTH, KEEP_CREATED));
                }
            })
            .maxUrls(4)
            .memory(memory)
            .timer(time)
            .build()
            .routes();

    @BeforeEach
    void captureLog() {
        log.start();
        logger.addAppender(log);
        logger.setAdditive(false);
    }

    @AfterEach
    void releaseLog() {
        logger.detachAppender(log);
    }

    @Test
    void pagesAreFetchedTogetherAndComeBackInTheOrderAsked() {
        CompletableFuture<Reply> reply = crawl("http://a/slow", "http://a/quick");
        assertThat(requests).hasSize(2);

        fetch("http://a/quick").complete(Document.markdown("\"quick\" 🙂"));
        fetch("http://a/slow").complete(Document.markdown("slow").with(Metadata.SOURCE, "http://a/redirected"));

        JsonNode pages = FakeCall.json(reply.join());
        assertThat(pages.findValuesAsString("page_content")).containsExactly("slow", "\"quick\" 🙂");
        assertThat(pages.findValuesAsString("source")).containsExactly("http://a/slow", "http://a/quick");
    }

    @Test
    void aFailedUrlIsLeftOutAndLoggedWithoutItsSecrets() {
        fetch("http://me:hunter2@a/gone?token=hunter2")
                .completeExceptionally(new FetchException(Reason.NOT_FOUND, "No such page."));
        fetch("http://a/good").complete(Document.markdown("good"));

        Reply reply =
                crawl("http://me:hunter2@a/gone?token=hunter2", "http://a/good").join();

        assertThat(reply.status()).isEqualTo(200);
        assertThat(FakeCall.json(reply).findValuesAsString("page_content")).containsExactly("good");
        assertThat(log.list)
                .singleElement()
                .extracting(ILoggingEvent::getFormattedMessage)
                .asString()
                .contains("http://a/gone", "No such page.")
                .doesNotContain("hunter2");
    }

    @Test
    void aBatchInWhichEverythingFailsIsAnEmptyList() {
        List<Route> broken = WebUiLoader.builder(request -> {
                    throw new IllegalStateException();
                })
                .build()
                .routes();

        Reply reply = FakeCall.withBody("{\"urls\":[\"http://a/\",null,7]}")
                .send("POST", broken)
                .join();

        assertThat(reply.status()).isEqualTo(200);
        assertThat(FakeCall.json(reply)).hasToString("[]");
        assertThat(log.list).hasSize(3);
    }

    @Test
    void theDeadlineSendsWhatHasArrivedAndCancelsTheRest() {
        CompletableFuture<Reply> reply = crawl("http://a/stalls", "http://a/good");
        fetch("http://a/good").complete(Document.markdown("good"));
        assertThat(reply).isNotDone();

        time.advance(Duration.ofMinutes(5));

        assertThat(FakeCall.json(reply.join())).hasSize(1);
        assertThat(fetch("http://a/stalls")).isCancelled();
    }

    @Test
    void aCallerWhoLeavesCancelsEveryFetch() {
        crawl("http://a/1", "http://a/2").cancel(false);

        assertThat(fetches.values()).hasSize(2).allMatch(CompletableFuture::isCancelled);
    }

    @Test
    void aNoticeGoesAheadOfMarkdownButNotOfJson() {
        fetch("http://a/md").complete(Document.markdown("text").with(Metadata.NOTICE, "Stale."));
        fetch("http://a/json").complete(Document.of("{}", Format.JSON).with(Metadata.NOTICE, "Stale."));

        assertThat(FakeCall.json(crawl("http://a/md", "http://a/json").join()).findValuesAsString("page_content"))
                .containsExactly("> Stale.\n\ntext", "{}");
    }

    @Test
    void queryParametersMeanWhatTheyDoInOmnifeed() {
        Map<String, String> query =
                Map.of("format", "toon", "expand", "full", "depth", "1", "nocreated", "1", "no_cache", "1");

        assertThat(new FakeCall(query, Map.of(), "\uFEFF{\"urls\":[\"http://a/\"]}").send("POST", routes))
                .isNotDone();

        assertThat(requests.get(0).options())
                .isEqualTo(EngineOptions.NONE
                        .with(Option.FORMAT, Format.TOON)
                        .with(EXPAND, 40)
                        .with(KEEP_DEPTH, true)
                        .with(KEEP_CREATED, false)
                        .with(Option.NO_CACHE, true));
    }

    @Test
    void aBatchLargerThanTheBudgetIsServedWholeAndDelaysNoConversion() {
        List<String> urls = List.of("http://a/1", "http://a/2", "http://a/3", "http://a/last");
        CompletableFuture<Reply> reply = crawl(urls.toArray(String[]::new));
        String text = "\"🙂\"\n".repeat(50_000);
        urls.subList(0, 3).forEach(url -> fetch(url).complete(Document.markdown(url + text)));

        assertThat(memory.reserve(memory.maxReservation())).isDone();

        fetch("http://a/last").complete(Document.markdown("http://a/last" + text));
        assertThat(FakeCall.json(reply.join()).findValuesAsString("page_content"))
                .isEqualTo(urls.stream().map(url -> url + text).toList());
    }

    @Test
    void aBatchGivesItsMemoryBackWhenItsCallerLeaves() {
        CompletableFuture<Reply> waiting = crawl("http://a/first", "http://a/never");
        fetch("http://a/first").complete(Document.markdown("x".repeat(600)));
        assertThat(memory.used()).isGreaterThan(600);

        waiting.cancel(false);

        assertThat(memory.used()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"urls":                       | raw    | 1    | not valid JSON
            ''                             | raw    | 1    | needs 'urls'
            {"urls":[]}                    | raw    | 1    | needs 'urls'
            {"urls":"http://a/"}           | raw    | 1    | needs 'urls'
            {"urls":["1","2","3","4","5"]} | raw    | 1    | the limit is 4
            {"urls":["http://a/"]}         | expand | lots | Argument 'expand'
            {"urls":["http://a/"]}         | depth  | deep | Parameter 'depth'
            """)
    void aBadRequestIsRefusedWithItsCause(String body, String parameter, String value, String cause) {
        Reply reply = new FakeCall(Map.of(parameter, value), Map.of(), body)
                .send("POST", routes)
                .join();

        assertThat(reply.status()).isEqualTo(400);
        assertThat(FakeCall.json(reply).path("error").asString()).contains(cause);
        assertThat(requests).isEmpty();
    }

    private CompletableFuture<Document> fetch(String url) {
        return fetches.computeIfAbsent(url, absent -> new CompletableFuture<>());
    }

    private CompletableFuture<Reply> crawl(String... urls) {
        return FakeCall.withBody(JsonMapper.shared().writeValueAsString(Map.of("urls", urls)))
                .send("POST", routes);
    }
}
