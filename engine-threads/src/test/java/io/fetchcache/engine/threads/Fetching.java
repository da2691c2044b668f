package io.fetchcache.engine.threads;

import static org.assertj.core.api.Assertions.catchThrowable;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.Engine;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Outcome;
import io.fetchcache.engine.core.HostBudget;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.support.Futures;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.transport.ArgumentReader;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Drives an engine as the router does. Arguments are written as {@code "format=json"}. */
public final class Fetching {
    private Fetching() {}

    public static UpstreamClient clientOn(FakeTime time) {
        return UpstreamClient.builder()
                .hostBudget(new HostBudget(8, Duration.ZERO))
                .clock(time)
                .timer(time)
                .build();
    }

    public static Optional<FetchRequest> claim(Engine engine, String url, String... arguments) {
        return engine.claim(FetchRequest.of(
                url,
                ArgumentReader.of(engine.capabilities())
                        .readOptions(Arrays.stream(arguments)
                                .map(argument -> argument.split("=", 2))
                                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])))));
    }

    public static CompletableFuture<Document> start(Engine engine, String url, String... arguments) {
        return Futures.map(
                engine.fetch(claim(engine, url, arguments).orElseThrow(), Optional.empty()),
                outcome -> ((Outcome.Fetched) outcome).document());
    }

    public static Document fetch(Engine engine, String url, String... arguments) {
        return start(engine, url, arguments).join();
    }

    public static FetchException failureOf(CompletableFuture<?> fetch) {
        return (FetchException) catchThrowable(fetch::join).getCause();
    }

    public static JsonNode json(Document document) {
        return JsonMapper.shared().readTree(document.text().toString());
    }

    /** JSON written with single quotes, after {@link String#formatted}. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String quoted(String template, Object... values) {
        return String.format(template, values).replace('\'', '"');
    }

    /** The items for the numbers {@code from} to {@code to}, separated by commas. */
    public static String items(int from, int to, IntFunction<String> item) {
        return IntStream.rangeClosed(from, to).mapToObj(item).collect(Collectors.joining(","));
    }

    /** The text from an anchor to the end of its line. */
    public static String lineAt(Document document, String anchor) {
        String text = document.text().toString();
        int start =
                text.offsetByCodePoints(0, document.anchors().offsetOf(anchor).orElseThrow());
        return text.substring(start).lines().findFirst().orElseThrow();
    }

    /** What {@code pattern} matches in the document, in order. */
    public static List<String> matches(Document document, String pattern) {
        return Pattern.compile(pattern)
                .matcher(document.text().toString())
                .results()
                .map(MatchResult::group)
                .toList();
    }

    /** Each comment of a JSON document as {@code "id<parent"}. */
    public static List<String> links(Document document) {
        return json(document)
                .path("comments")
                .valueStream()
                .map(row ->
                        row.path("id").asString() + "<" + row.path("parent_id").asString())
                .toList();
    }
}
