package io.fetchcache.adapter.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Anchors;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Metadata;
import io.fetchcache.domain.Text;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.transport.Route;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class DocumentReplyTest {
    private static final String MANUAL = IntStream.range(0, 100)
            .mapToObj(i -> "## Part " + i + "\n\n" + "The [sea](https://site.test/sea) rises and falls. ".repeat(20)
                    + "End " + i + ".\n\n")
            .collect(Collectors.joining());

    private final FakeTime time = new FakeTime();
    private Document document = Document.markdown(MANUAL)
            .withAnchors(
                    Anchors.of(Map.of("p70", MANUAL.indexOf("## Part 70"), "/a/71", MANUAL.indexOf("## Part 71"))));
    private final List<Route> routes = FetchUrlServer.builder(request -> completedFuture(document))
            .time(time, time)
            .build()
            .routes();

    @Test
    void theHeaderCountsTowardTheSizeAndNotTowardOffsets() {
        document = document.with(Metadata.TITLE, "Tides\nand waves")
                .with("author", "Ada")
                .with("date", "2024-03-09")
                .with(Metadata.CACHE, "hit")
                .with(Metadata.CACHED_AT, time.instant().toString());
        time.advance(Duration.ofMinutes(5));

        JsonNode result = call("'url':'a','max_chars':1000");

        int next = result.at("/_meta/next_start_char").asInt();
        assertThat(text(result))
                .hasSizeBetween(995, 1000)
                .startsWith("[Title: Tides and waves | Author: Ada | Date: 2024-03-09 | Cached 5 minutes ago]\n\n"
                        + MANUAL.substring(0, next) + "\n\n[omnifeed: ");
    }

    @Test
    void theHeaderIsABlockOfItsOwnBesideJson() {
        document = Document.of("{}", Format.JSON).with(Metadata.TITLE, "Tides");

        assertThat(call("'url':'a'").path("content").findValuesAsString("text"))
                .containsExactly("{}", "[Title: Tides]");
    }

    @Test
    void theFirstWindowEndsWithABlockAndAnOutlineOfTheRest() {
        JsonNode result = call("'url':'a'");

        int next = result.at("/_meta/next_start_char").asInt();
        assertThat(MANUAL.substring(next)).startsWith("## Part ");
        assertThat(text(result))
                .hasSizeBetween(30_000, 38_000)
                .startsWith(MANUAL.substring(0, next))
                .containsSubsequence(
                        "pass query",
                        "section",
                        "(start_char=" + next + ", ",
                        "[omnifeed: content truncated at " + next);
        assertThat(text(call("'url':'a','start_char':" + next)))
                .startsWith("## Part ")
                .doesNotContain("outlined");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ",'section':'潮'"})
    void aDefaultReplyInWideCharactersFitsClientsThatCountBytes(String arguments) {
        document = Document.markdown("# 潮\n\n" + "潮の満ち引きは月による。\n\n".repeat(2500));

        assertThat(Text.of(text(call("'url':'a'" + arguments))).size()).isBetween(35_000, 46_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a#p70", "<a#p70>", "a#part-70", "a#Part%2070", "a#p70:~:text=sea"})
    void aFragmentOfALongDocumentMeansThatSection(String url) {
        assertThat(text(call("'url':'" + url + "'")))
                .startsWith("[Part 70 | ")
                .contains("End 70.", "to read on")
                .doesNotContain("Part 71");
    }

    @ParameterizedTest
    @ValueSource(strings = {",'section':'潮'", ",'links':false"})
    void theBytesAreThoseOfTheReplyAndNotOfTheWholeDocument(String arguments) {
        String link = "[潮の満ち引きは月による。](https://site.test/" + "x".repeat(200) + ")\n\n";
        document = Document.markdown(link.repeat(2500) + "# 潮\n\n" + "潮の満ち引きは月による。\n\n".repeat(2500));

        assertThat(Text.of(text(call("'url':'a'" + arguments))).size()).isBetween(35_000, 44_000);
    }

    @Test
    void aNoticeCountsTowardTheSize() {
        document = document.with(Metadata.NOTICE, "This copy is stale. ".repeat(10));

        assertThat(text(call("'url':'a','max_chars':1000")))
                .startsWith("> This copy")
                .hasSizeBetween(995, 1000);
    }

    @Test
    void readingOnPastASectionSaysWhereTheTextWasCut() {
        assertThat(text(call("'url':'a','section':'Part 0','start_char':5000")))
                .contains("content truncated")
                .isEqualTo(text(call("'url':'a','start_char':5000")));
    }

    @Test
    void anAnchorInThePathMeansThatSection() {
        assertThat(text(call("'url':'site.test/a/71/5'"))).startsWith("[Part 71 | ");
        assertThat(text(call("'url':'site.test/a/712'"))).startsWith("## Part 0");
    }

    @Test
    void aFragmentIsIgnoredIfItIsUnknownOrTheCallOrDocumentNeedsNone() {
        assertThat(text(call("'url':'a#nowhere'"))).isEqualTo(text(call("'url':'a'")));
        assertThat(text(call("'url':'a#/part-70'"))).isEqualTo(text(call("'url':'a'")));
        assertThat(text(call("'url':'a#p70','start_char':3"))).startsWith("Part 0");
        assertThat(text(call("'url':'a#p70','query':'\\'End 3\\''"))).contains("End 3.");

        document = Document.markdown("# One\n\n1\n\n# Two\n\n2");
        assertThat(text(call("'url':'a#two'"))).isEqualTo(document.text().toString());
    }

    @Test
    void withoutLinksAWindowHoldsMoreOfTheDocument() {
        JsonNode result = call("'url':'a','links':false");

        assertThat(text(result)).hasSizeBetween(30_000, 38_000).doesNotContain("https:");
        assertThat(MANUAL.substring(result.at("/_meta/next_start_char").asInt()))
                .startsWith("## Part 6");
    }

    private JsonNode call(String arguments) {
        return FakeCall.json(FakeCall.withBody(Requests.call(1, arguments))
                        .send("POST", routes)
                        .join())
                .path("result");
    }

    private static String text(JsonNode result) {
        return result.at("/content/0/text").asString();
    }
}
