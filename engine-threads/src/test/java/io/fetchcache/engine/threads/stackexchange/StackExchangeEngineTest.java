package io.fetchcache.engine.threads.stackexchange;

import static io.fetchcache.engine.threads.Fetching.claim;
import static io.fetchcache.engine.threads.Fetching.failureOf;
import static io.fetchcache.engine.threads.Fetching.fetch;
import static io.fetchcache.engine.threads.Fetching.items;
import static io.fetchcache.engine.threads.Fetching.lineAt;
import static io.fetchcache.engine.threads.Fetching.matches;
import static io.fetchcache.engine.threads.Fetching.quoted;
import static io.fetchcache.engine.threads.Fetching.start;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackExchangeEngineTest {
    private static final String URL = "https://stackoverflow.com/questions/1";
    private static final String QUESTION = """
            {'question_id':1,'title':'Why &quot;two&quot;?','tags':['sea'],'score':4,'answer_count':%d,
             'owner':{'display_name':'Ren&#233;'},'creation_date':1700000000,'body':'<pre><code>a &lt; b</code></pre>'}""";

    private final Origin api = Origin.start();
    private final UpstreamClient client = UpstreamClient.builder().build();
    private final StackExchangeEngine engine =
            StackExchangeEngine.builder(client).apiUrl(api.url("")).key("hush").build();

    @AfterEach
    void stop() {
        client.close();
        api.close();
    }

    private static Answer reply(String items, String more) {
        return Answer.json(quoted("{'items':[%s]%s}", items, more));
    }

    /** Answers 101 and up, scored by their ids, of which 102 is accepted. Every post has one comment. */
    private void serveQuestion(int answers) {
        api.serve("/2.3/questions/1", reply(quoted(QUESTION, answers), ""));
        api.serve("/2.3/questions/1/answers", exchange -> {
            int page = Integer.parseInt(
                    HttpUrl.get(api.url(exchange.getRequestURI().toString())).queryParameter("page"));
            String answer =
                    "{'answer_id':%1$d,'question_id':1,'score':%1$d,'is_accepted':%2$b,'body':'<p>answer-%1$d</p>'}";
            reply(
                            items(
                                    page * 100 + 1,
                                    Math.min(100 + answers, page * 100 + 100),
                                    id -> quoted(answer, id, id == 102)),
                            ",'has_more':" + (page * 100 < answers))
                    .handle(exchange);
        });
        api.serveOthers(exchange -> {
            String[] path = exchange.getRequestURI().getPath().split("/", -1);
            String comments = Stream.of(path[3].split(";", -1))
                    .map(id -> quoted("{'comment_id':%1$s,'post_id':%1$s,'body':'on-%1$s'}", id))
                    .collect(Collectors.joining(","));
            reply(path[2].equals("posts") ? comments : "", "").handle(exchange);
        });
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            http://www.stackoverflow.com/questions/1/why/22?tab=votes, stackoverflow.com/questions/1
            https://ru.stackoverflow.com/q/1/99,                       ru.stackoverflow.com/questions/1
            https://meta.math.stackexchange.com/questions/1/,          math.meta.stackexchange.com/questions/1
            https://meta.stackexchange.com/q/1,                        meta.stackexchange.com/questions/1
            https://mathoverflow.net/a/22/99,                          mathoverflow.net/a/22
            https://stackoverflow.com/questions/tagged/java,
            https://api.stackexchange.com/questions/1,
            https://stackoverflow.com.evil.example/q/1,
            """)
    void claimsEverySiteInOneSpelling(String url, String canonical) {
        assertThat(claim(engine, url).map(FetchRequest::url).orElse(null))
                .isEqualTo(canonical == null ? null : "https://" + canonical);
        claim(engine, url)
                .ifPresent(claimed -> assertThat(engine.claim(claimed)).contains(claimed));
    }

    @Test
    void theAcceptedAnswerIsFirstAndEachCommentIsUnderItsPost() {
        serveQuestion(3);

        Document document = fetch(engine, URL);

        assertThat(document.text().toString())
                .startsWith("# Why \"two\"?\n\n- Asked by: René, ")
                .contains("> a < b");
        assertThat(matches(document, "(answer|on)-\\d+"))
                .containsExactly("on-1", "answer-102", "on-102", "answer-103", "on-103", "answer-101", "on-101");
        assertThat(lineAt(document, "102")).contains("(102) [accepted, ").endsWith("answer-102");
        assertThat(lineAt(document, "comment103_103")).startsWith("  - ").endsWith("on-103");
    }

    @ParameterizedTest
    @ValueSource(strings = {"markdown", "json", "toon"})
    void everyPostOfAPagedQuestionAppearsOnce(String format) {
        serveQuestion(120);

        Document document = fetch(engine, URL, "format=" + format);

        assertThat(matches(document, "answer-\\d+"))
                .hasSize(120)
                .doesNotHaveDuplicates()
                .startsWith("answer-102", "answer-220");
        assertThat(matches(document, "on-\\d+")).hasSize(121).doesNotHaveDuplicates();
    }

    @Test
    void anAnswersLinkGivesItsQuestionAndAnUnknownIdNothing() {
        serveQuestion(3);
        api.serve("/2.3/answers/103", reply("{'answer_id':103,'question_id':1}", ""));

        assertThat(lineAt(fetch(engine, "https://stackoverflow.com/a/103"), "/a/103"))
                .endsWith("answer-103");
        assertThat(failureOf(start(engine, "https://stackoverflow.com/q/9")).reason())
                .isEqualTo(Reason.NOT_FOUND);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'backoff':600", "'backoff':60,'quota_remaining':0"})
    void aReplyThatAsksForAPauseStopsTheNextCallAndLeavesTheQuestionPartial(String limit) {
        api.serve("/2.3/questions/1", reply(quoted(QUESTION, 3), "," + limit));

        Document document = fetch(engine, URL);

        assertThat(document.metadata())
                .containsEntry("partial_reason", "http_429")
                .containsEntry("missing_replies", "3");
        assertThat(api.requests()).hasSize(1);
    }

    @Test
    void aThrottleHoldsForAsLongAsItsMessageSays() {
        api.serveOthers(
                Answer.json(quoted("{'error_id':502,'error_message':'more requests available in 79007 seconds'}"))
                        .withStatus(400));

        assertThat(failureOf(start(engine, URL)).retryAfterSeconds()).hasValue(79007);
        assertThat(failureOf(start(engine, URL)).retryAfterSeconds().orElseThrow())
                .isGreaterThan(78000);
        assertThat(api.requests()).hasSize(1);
    }

    @Test
    void noErrorShowsTheKey() {
        for (Answer error : List.of(
                Answer.json(quoted("{'error_id':400,'error_message':'bad key hush'}"))
                        .withStatus(400),
                Answer.status(500),
                Answer.html("<p>hush"))) {
            api.serveOthers(error);
            assertThat(failureOf(start(engine, URL))).hasMessageNotContaining("hush");
        }
        assertThat(api.requests()).allMatch(request -> request.uri().getQuery().contains("key=hush"));
    }

    @Test
    void aCompressedReplyNeedsNoHeader() throws IOException {
        serveQuestion(0);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            out.write(quoted("{'items':[%s]}", quoted(QUESTION, 0)).getBytes(UTF_8));
        }
        api.serve("/2.3/questions/1", Answer.of("application/json", zipped.toByteArray()));

        assertThat(fetch(engine, URL).text().toString()).endsWith("No answers.");
    }
}
