package io.fetchcache.app.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.TextSelection;
import io.fetchcache.domain.Window;
import io.fetchcache.excerpt.Excerpts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListFetchTest {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final StringWriter err = new StringWriter();

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAListAsWindowsSavesIt(String encoding) throws IOException {
        String list = "\uFEFFhttps://a.test/zürich \r\n\r\n# later\r\n\thttps://b.test/#top";

        assertThat(UrlList.read(list.getBytes(encoding)))
                .containsExactly("https://a.test/zürich", "https://b.test/#top");
    }

    @Test
    void readsAListPastedFromMarkdownOrCode() throws IOException {
        String list = "- https://a.test/\n2. https://b.test/\n\"https://c.test/\",\nhttps://d.test/?ids=1,";

        assertThat(UrlList.read(list.getBytes(StandardCharsets.UTF_8)))
                .containsExactly("https://a.test/", "https://b.test/", "\"https://c.test/\"", "https://d.test/?ids=1,");
    }

    @Test
    void printsInTheListsOrderWhicheverEndsFirst() throws Exception {
        CompletableFuture<Document> first = new CompletableFuture<>();
        Dispatcher dispatcher = request -> {
            // The third starts only once the second has ended and made room.
            if (request.url().endsWith("/3")) {
                first.complete(Document.markdown("one"));
            }
            return request.url().endsWith("/1") ? first : completedFuture(Document.markdown("more"));
        };

        assertThat(run(dispatcher, Window.WHOLE, "http://a/1", "http://a/2", "http://A:80/2", "http://a/3"))
                .isTrue();
        assertThat(out.toString(UTF_8))
                .isEqualTo("==> http://a/1 <==\none\n\n==> http://a/2 <==\nmore\n\n==> http://a/3 <==\nmore\n\n");
    }

    @Test
    void listsFailuresWithoutTheirCredentials() throws Exception {
        Dispatcher dispatcher = request -> failedFuture(new FetchException(Reason.NOT_FOUND, "No such page."));

        assertThat(run(dispatcher, Window.WHOLE, "http://me:hunter2@a/?id=1", "the pricing page"))
                .isFalse();
        assertThat(err.toString())
                .startsWith("2 of 2 URLs failed:")
                .contains("http://a/?id=1: No such page. [not_found]", "the pricing page", "[invalid_request]")
                .doesNotContain("hunter2");
    }

    @Test
    void partsJoinToTheWholeAndEachSaysWhereTheNextStarts() throws Exception {
        Dispatcher dispatcher = request -> completedFuture(Document.markdown("ab🙂cd"));

        run(dispatcher, new Window(0, 3), "http://a/");
        run(dispatcher, new Window(3, 3), "http://a/");

        assertThat(out.toString(UTF_8)).isEqualTo("ab🙂cd\n");
        assertThat(err.toString().lines())
                .containsExactly("", "http://a/: cut from 5 characters. Continue with --start-char 3");
    }

    private boolean run(Dispatcher dispatcher, Window window, String... urls) throws Exception {
        return new ListFetch(
                        dispatcher,
                        new Output(out, null, false, TextSelection.ALL.withWindow(window), new Excerpts()),
                        new PrintWriter(err, true))
                .run(List.of(urls), EngineOptions.NONE, 2, 2);
    }
}
