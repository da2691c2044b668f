package io.fetchcache.engine.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.FetchException;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages small documents at random. Each must still convert, or fail with an error that says what is wrong. */
class DamagedDocumentsTest {
    private static final List<String> PIECES = List.of(
            "<table>",
            "<tr>",
            "<td colspan=",
            "<li>",
            "<pre>",
            "<b>",
            "<math>",
            "</",
            "<![CDATA[",
            "\"",
            "[",
            "(",
            "\n",
            "-1",
            "0",
            "2147483647",
            "99999999999999999999",
            "&#xD800;",
            " q ",
            " Do ",
            " 0 R ");

    private final Converters converters = new Converters(List.of());

    static Stream<Arguments> documents() {
        return Stream.of(
                Arguments.of("text/html", """
                        <title>Tides</title><style>.a{display:none;font-size:1px}</style><base href=/docs/>
                        <script type="application/ld+json">{"@type":"Article","author":[{"name":"Port"}]}</script>
                        <h1>Tides</h1><p>The tide rises, and <a href=x>falls</a>.<i class=a>hidden</i>
                        <table><tr><th colspan=2 rowspan=2>a<td>b<tr><td><ol start=4><li><pre>x</pre></ol></table>
                        <math><mfrac><mi>a</mi><mn>2</mn></mfrac></math><img srcset="a 1x, b 200w" alt=Map>"""),
                Arguments.of("application/rss+xml", """
                        <rss><channel><title>Tides</title><item><title>Neaps</title><link>/neaps</link>
                        <pubDate>Mon, 01 Jan 2001 00:00:00 GMT</pubDate>
                        <description><![CDATA[<h1>Low</h1><p>water]]></description></item></channel></rss>"""),
                Arguments.of(
                        "text/markdown", "---\ntitle: Tides\n---\n# Tides\n[a](b \"c\")\n[r]: /x\n```\n[a](b)\n```\n"),
                Arguments.of("application/pdf", """
                        %PDF-1.4
                        1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
                        2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
                        3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R
                        /Resources<</Font<</F 5 0 R>>>>>> endobj
                        4 0 obj <</Length 0>> stream
                        q 1 0 0 1 0 0 cm 70 680 200 40 re S BT /F 12 Tf 72 700 Td (High water) Tj
                        0 -14 Td [(Low) -900 (water)] TJ ET Q
                        endstream endobj
                        5 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
                        trailer <</Root 1 0 R>>
                        %%EOF"""));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("documents")
    void damageNeverCausesAnUnexpectedFailure(String type, String document) {
        assertThat(convert(type, document)).isInstanceOf(ConversionResult.Content.class);
        Random random = new Random(1);
        for (int i = 0; i < 200; i++) {
            String damaged = damage(document, random);

            Throwable failure = catchThrowable(() -> convert(type, damaged));

            assertThat(failure == null || (failure instanceof FetchException known && !known.retryable()))
                    .as("%s for %s", failure, damaged)
                    .isTrue();
        }
    }

    private ConversionResult convert(String type, String document) {
        Source source = new Source(document.getBytes(UTF_8), type + "; charset=utf-8", "https://a.example/", false);
        return converters.read(source, "", ConversionBudget.of(16 << 20));
    }

    private static String damage(String document, Random random) {
        StringBuilder text = new StringBuilder(document);
        for (int edits = 1 + random.nextInt(5); edits > 0; edits--) {
            int at = random.nextInt(text.length());
            String piece = PIECES.get(random.nextInt(PIECES.size()));
            text.replace(at, at + random.nextInt(4), piece.repeat(random.nextInt(20) == 0 ? 600 : 1));
        }
        return text.toString();
    }
}
