package io.fetchcache.it;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the page engine needs from the packaged jar: its libraries' resources, the cache and the renderer's settings. */
class PagesIT {
    private static final String PDF = """
            %PDF-1.4
            1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
            2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
            3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
              /Resources<</Font<</F<</Type/Font/Subtype/TrueType/BaseFont/Absent/Encoding/WinAnsiEncoding>>>>>>>> endobj
            4 0 obj <</Length 45>> stream
            BT /F 12 Tf 72 700 Td (Marée haute à 6) Tj ET
            endstream endobj
            trailer <</Root 1 0 R>>
            %%EOF
            """;

    @TempDir
    private static Path home;

    private static Origin origin;
    private static Origin renderer;
    private static Replica server;

    @BeforeAll
    static void start() {
        origin = Origin.start();
        renderer = Origin.start();
        server = Product.onLoopback()
                .with("OMNIFEED_CRAWL4AI_URL", renderer.url(""))
                .with("OMNIFEED_CRAWL4AI_TOKEN", "key")
                .withJavaOptions("-Duser.home=" + home, "-Xmx256m")
                .serve();
    }

    @AfterAll
    static void stop() {
        server.close();
        renderer.close();
        origin.close();
    }

    @Test
    void readsAnUnlabelledPdfWithAMissingFontAndWritesNothingToTheHomeFolder() {
        String url = origin.serve("/get", Answer.of("application/octet-stream", PDF.getBytes(ISO_8859_1)));

        assertThat(server.fetch(url + "?id=7").text()).isEqualTo("Marée haute à 6");
        assertThat(home).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1252 | text/html; charset=iso-8859-1 | ''                          | “Crème” €4
            windows-1252 | text/html                     | <meta charset=windows-1252> | “Crème” €4
            windows-1252 | text/html                     | ''                          | “Crème” €4
            UTF-8        | text/html; charset=utf-99     | ''                          | “Crème” €4
            Shift_JIS    | text/html                     | ''                          | 東京の満潮は午前六時です。
            """)
    void decodesDeclaredAndUndeclaredEncodings(String encoding, String type, String head, String text) {
        byte[] page = (head + "<p>" + text + "</p>").getBytes(Charset.forName(encoding));

        assertThat(server.fetch(origin.serve("/encoded", Answer.of(type, page)), "no_cache=true")
                        .text())
                .isEqualTo(text);
    }

    @Test
    void namesATypeThatItCannotRead() {
        byte[] picture = "\u0089PNG\r\n\u001a\n\0\0\0\rIHDR".getBytes(ISO_8859_1);

        assertThat(server.fetch(origin.serve("/picture", Answer.of("application/octet-stream", picture)))
                        .body())
                .contains("image/png");
    }

    @Test
    void aWallIsNotStoredSoTheNextCallGetsTheArticle() {
        String url = origin.serve("/article", Answer.html("<title>Just a moment...</title><script></script>Wait."));
        assertThat(server.fetch(url).errorCode()).isEqualTo("captcha");

        origin.serve("/article", Answer.html("<p>High water is at six."));

        assertThat(server.fetch(url).text()).isEqualTo("High water is at six.");
    }

    @Test
    void aShellIsRenderedOnceAndThenCached() {
        renderer.serve("/crawl", Answer.json("""
                {"results": [{"success": true, "status_code": 200, "markdown": {"fit_markdown": "High at six"}}]}"""));
        String url = origin.serve("/app", Answer.html("<div id=root></div><script src=/app.js></script>"));

        assertThat(server.fetch(url).text()).isEqualTo("High at six");
        assertThat(server.fetch(url).metadata("cache")).isEqualTo("hit");
        assertThat(renderer.requests("/crawl"))
                .singleElement()
                .satisfies(call ->
                        assertThat(call.headers().getFirst("Authorization")).isEqualTo("Bearer key"));
    }

    @Test
    void aTenMegabytePageFitsTheHeap() {
        String paragraph = "<p>" + "The tide comes in twice a day, and goes out again. ".repeat(8) + "</p>";
        String page =
                "<article>" + paragraph.repeat(10_000_000 / paragraph.length()) + "<p>That is the end of it.</article>";

        assertThat(server.fetch(origin.serve("/long", Answer.html(page))).text().endsWith("That is the end of it."))
                .isTrue();
    }
}
