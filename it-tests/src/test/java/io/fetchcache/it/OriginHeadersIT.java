package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an origin says about its page, through the whole product. With no minimum, a lifetime of zero shows at once. */
class OriginHeadersIT {
    @AutoClose
    private static final Origin ORIGIN = Origin.start();

    @AutoClose
    private static final Replica SERVER =
            Product.onLoopback().with("OMNIFEED_CACHE_TTL_MIN", "0").serve();

    private final String path = "/" + UUID.randomUUID();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Cache-Control | no-cache                      | second
            Cache-Control | private                       | second
            Cache-Control | no-store                      | second
            Cache-Control | max-age=0                     | second
            Expires       | Thu, 01 Jan 1970 00:00:00 GMT | second
            Vary          | *                             | second
            Cache-Control | max-age=600                   | first
            Vary          | Accept                        | first
            """)
    void aPageThatChangesIsReadAgainIfItsOriginSaysSo(String header, String value, String served) {
        String url = ORIGIN.serve(path, Answer.text("first").withHeader(header, value));
        SERVER.fetch(url);
        ORIGIN.serve(path, Answer.text("second"));

        assertThat(SERVER.fetch(url).text()).isEqualTo(served);
    }

    @Test
    void mustRevalidateIsNotServedStale() {
        String strict =
                ORIGIN.serve(path, Answer.text("text").withHeader("Cache-Control", "max-age=0, must-revalidate"));
        String lenient = ORIGIN.serve(path + "2", Answer.text("text").withHeader("Cache-Control", "max-age=0"));
        Stream.of(strict, lenient).forEach(SERVER::fetch);
        Stream.of(path, path + "2").forEach(each -> ORIGIN.serve(each, Answer.status(500)));

        assertThat(SERVER.fetch(strict).errorCode()).isEqualTo("upstream_error");
        assertThat(SERVER.fetch(lenient).metadata("cache")).isEqualTo("stale");
    }

    @Test
    void theTargetOfANoStoreRedirectIsNotKeptAsTheDocument() {
        String login = ORIGIN.serve(path + "/login", Answer.text("Log in").withHeader("Cache-Control", "max-age=600"));
        String onward = ORIGIN.serve(path + "/onward", Answer.status(302).withHeader("Location", login));
        String url = ORIGIN.serve(
                path, Answer.status(302).withHeader("Location", onward).withHeader("Cache-Control", "no-store"));
        assertThat(SERVER.fetch(url).text()).endsWith("Log in");

        ORIGIN.serve(path, Answer.text("the document"));

        assertThat(SERVER.fetch(url).text()).isEqualTo("the document");
    }

    @Test
    void a304GivesANewLifetime() {
        Answer page = Answer.text("text").withHeader("ETag", "\"1\"");
        String url = ORIGIN.serve(path, page.withHeader("Cache-Control", "no-cache"));
        SERVER.fetch(url);
        assertThat(SERVER.fetch(url).metadata("cache")).isEqualTo("revalidated");

        ORIGIN.serve(path, page.withHeader("Cache-Control", "max-age=600"));

        assertThat(Stream.of(url, url).map(each -> SERVER.fetch(each).metadata("cache")))
                .containsExactly("revalidated", "hit");
    }

    @Test
    void a202ComesWithANoticeAndIsNotStored() {
        String url = ORIGIN.serve(path, Answer.text("being generated").withStatus(202));
        assertThat(SERVER.fetch(url).metadata("notice")).contains("HTTP 202");
        ORIGIN.serve(path, Answer.status(202));
        assertThat(SERVER.fetch(url).json().path("retryable").asBoolean()).isTrue();

        ORIGIN.serve(path, Answer.text("the report"));

        assertThat(SERVER.fetch(url).text()).isEqualTo("the report");
    }

    @Test
    void aPartThatNobodyAskedForIsRefusedUnlessItIsTheWhole() {
        Answer part = Answer.text("cut mid-wo").withStatus(206);
        String url = ORIGIN.serve(path, part.withHeader("Content-Range", "bytes 0-9/5000"));
        assertThat(SERVER.fetch(url).body()).contains("only a part");

        ORIGIN.serve(path, part.withHeader("Content-Range", "bytes 0-9/10"));

        assertThat(SERVER.fetch(url).text()).isEqualTo("cut mid-wo");
    }

    @Test
    void allWindowsOfALargeTextCostOneDownload() {
        String url = ORIGIN.serve(path, Answer.text("A line of a long log.\n".repeat(300_000)));
        String version = SERVER.fetch(url, "max_chars=100").metadata("version");

        assertThat(SERVER.fetch(url, "max_chars=21", "start_char=5500000", "version=" + version)
                        .text())
                .startsWith("A line");
        assertThat(ORIGIN.requests(path)).hasSize(1);
    }
}
