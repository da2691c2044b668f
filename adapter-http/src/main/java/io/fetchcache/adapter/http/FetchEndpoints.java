package io.fetchcache.adapter.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import io.fetchcache.excerpt.Excerpts;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.FetchArguments;
import io.fetchcache.transport.JsonOutput;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.QuotedQualityCSV;

/** {@code /v1/fetch}: one URL to one document, as JSON or as bare text. */
final class FetchEndpoints {
    private static final String MARKDOWN = "text/markdown";
    private static final Map<String, String> JSON_HEADERS = Map.of("Content-Type", Reply.JSON, "Vary", "Accept");

    /** What a reader of bare text needs in order to page. None of it comes from the fetched page. */
    private static final Map<String, String> HEADER_OF_FIELD = Map.of(
            Metadata.CACHE, "X-Cache",
            Metadata.VERSION, "X-Version",
            Metadata.TOTAL_CHARS, "X-Total-Chars",
            Metadata.NEXT_START_CHAR, "X-Next-Start-Char");

    private final Dispatcher dispatcher;
    private final Arguments reader;
    private final Excerpts excerpts;

    FetchEndpoints(Dispatcher dispatcher, Excerpts excerpts) {
        this.excerpts = excerpts;
        this.dispatcher = Objects.requireNonNull(dispatcher, "dispatcher");
        this.reader = new Arguments(dispatcher.capabilities());
    }

    List<Route> routes() {
        return List.of(
                new Route("GET", "/v1/fetch", call -> fetch(call, reader.inQuery(call))),
                new Route("POST", "/v1/fetch", call -> fetch(call, reader.inBody(call))));
    }

    private CompletableFuture<Reply> fetch(Call call, FetchArguments arguments) {
        boolean bare = prefersMarkdown(call.header("Accept").orElse(""));
        return Futures.branch(
                Futures.then(
                        dispatcher.dispatch(arguments.request()), whole -> excerpts.cut(whole, arguments.selection())),
                document -> completedFuture(bare ? bareText(document) : json(document)),
                failure -> failedFuture(FetchException.from(failure)));
    }

    private static Reply json(Document document) {
        JsonOutput json = new JsonOutput().document("", document);
        return new Reply(200, JSON_HEADERS, json.buffers(), json.texts());
    }

    private static Reply bareText(Document document) {
        Map<String, String> headers = new HashMap<>();
        headers.put("Content-Type", (document.isMarkdown() ? MARKDOWN : "text/plain") + "; charset=utf-8");
        headers.put("X-Content-Type-Options", "nosniff");
        headers.put("Vary", "Accept");
        HEADER_OF_FIELD.forEach((field, header) -> {
            String value = document.metadata().get(field);
            if (value != null) {
                headers.put(header, value);
            }
        });
        Text text = document.text();
        // All readers of a whole text share one unescaped copy of it. A window's copy is this reply's own.
        List<Text> shared = text.length() == text.whole().length() ? List.of(text) : List.of();
        return new Reply(200, headers, List.of(UTF_8.encode(document.preamble()), text.utf8()), shared);
    }

    private static boolean prefersMarkdown(String accept) {
        if (!accept.toLowerCase(Locale.ROOT).contains(MARKDOWN)) {
            return false;
        }
        QuotedQualityCSV byPreference = new QuotedQualityCSV();
        byPreference.addValue(accept.toLowerCase(Locale.ROOT));
        return byPreference.getValues().stream()
                .filter(type -> type.startsWith(MARKDOWN) || type.startsWith(Reply.JSON))
                .findFirst()
                .filter(type -> type.startsWith(MARKDOWN))
                .isPresent();
    }
}
