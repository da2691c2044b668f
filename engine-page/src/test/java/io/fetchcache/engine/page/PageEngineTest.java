package io.fetchcache.engine.page;

import static io.fetchcache.engine.page.Site.article;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.Outcome;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageEngineTest {
    @AutoClose
    private static final Site SITE = new Site();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1252   | text/html; charset=iso-8859-1 | ''
            windows-1252   | text/html                     | <meta charset=windows-1252>
            windows-1252   | text/html                     | ''
            UTF-8          | text/html; charset=utf-99     | ''
            UTF-8          | text/html                     | ''
            UTF-8          | text/html; charset=utf-8      | <meta charset=windows-1252>
            UTF-16         | text/html                     | ''
            x-UTF-16LE-BOM | ''                            | ''
            UTF-16LE       | text/html; charset=utf-16le   | ''
            """)
    void decodesAsABrowserWould(String encoding, String contentType, String head) {
        byte[] page = article(head, "<p>It costs “Crème” €4 at the quay.</p>").getBytes(Charset.forName(encoding));

        assertThat(SITE.text(Answer.of(contentType, page)))
                .startsWith("The tide")
                .contains("“Crème” €4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1252  | windows-1252 | Le prix est de 4 € à Besançon, œuvre.
            iso-8859-15   | ISO-8859-15  | Le prix est de 4 € à Besançon, œuvre.
            iso-8859-1    | ISO-8859-1   | It costs £5 and ½ of that is tax at 20°C.
            windows-1251  | windows-1251 | Прилив
            iso-8859-9    | windows-1254 | “Gelgit” ağır €4
            tis-620       | x-windows-874 | “น้ำขึ้น” €4
            gb2312        | GB18030      | 潮汐镕
            euc-kr        | EUC-KR       | 조수
            Shift_JIS     | windows-31j  | 東京の潮①
            iso-8859-1    | windows-1252 | “Crème” €4
            """)
    void aTrueLabelIsNeverOverruledByAGuess(String label, Charset encoding, String words) {
        String paragraph = "<p>" + words + "</p>";
        String feed = "<?xml version='1.0' encoding='" + label + "'?><rss><channel><item><description>" + words
                + "</description></item></channel></rss>";

        assertThat(List.of(
                        Answer.of(
                                "text/html; charset=" + label,
                                article("", paragraph).getBytes(encoding)),
                        Answer.of(
                                "text/html",
                                article("<meta charset=" + label + ">", paragraph)
                                        .getBytes(encoding)),
                        Answer.of("text/plain; charset=" + label, words.getBytes(encoding)),
                        Answer.of("application/rss+xml; charset=" + label, feed.getBytes(encoding))))
                .allSatisfy(answer -> assertThat(SITE.text(answer)).contains(words));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            application/json                     | {"port":"東京 é"}
            application/xml                      | <?xml version="1.0" encoding="utf-16"?><port>東京 é</port>
            application/xml                      | <?xml version="1.0" encoding="utf-99"?><port>東京 é</port>
            """)
    void unlabelledUtf8IsReadWhateverItsXmlDeclarationSays(String type, String text) {
        assertThat(SITE.text(Answer.of(type, text.getBytes(UTF_8)))).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1251 | Самые сильные приливы бывают дважды в месяц, когда Солнце и Луна стоят на одной линии.
            ISO-8859-1   | Die höchsten Fluten kommen zweimal im Monat, wenn Sonne und Mond übereinander stehen.
            ISO-8859-15  | 4 €
            KOI8-R       | Отлив
            Shift_JIS    | 大潮は月に二回、太陽と月が一直線に並ぶときに起こります。
            """)
    void aFeedThatNamesItsEncodingOnlyInsideItselfIsRead(Charset encoding, String words) {
        String feed = "<?xml version='1.0' encoding='" + encoding + "'?><rss><channel><item><description>" + words
                + "</description></item></channel></rss>";

        assertThat(SITE.text(Answer.of("application/rss+xml", feed.getBytes(encoding))))
                .contains(words);
    }

    @Test
    void aFeedsTitlesAndPodcastNotesAreRead() {
        String feed = "<rss><channel><item><title><![CDATA[It&#8217;s low]]></title>"
                + "<itunes:summary>On neaps</itunes:summary></item></channel></rss>";

        assertThat(SITE.text(Answer.of("text/xml", feed.getBytes(UTF_8)))).isEqualTo("## It’s low\n\nOn neaps");
    }

    @Test
    void anUnlabelledFileNeedNotBeUtf8() {
        String table = "name;city\nJosé;Málaga\n";

        assertThat(SITE.text(Answer.of("text/csv", table.getBytes(Charset.forName("windows-1252")))))
                .isEqualTo(table);
    }

    @Test
    void aDownloadThatOpensWithATagIsNotThereforeAPage() {
        String readme = "<p align=center><img src=logo.png></p>\n\n# Tides\n\n- high\n- low\n";

        assertThat(SITE.text(Answer.of("application/octet-stream", readme.getBytes(UTF_8))))
                .isEqualTo(readme);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<title>Moved</title><p>We have moved."})
    void followsARefreshHeader(String body) {
        String target = SITE.origin.serve("/new", Answer.html(article("", "")));

        Document page = SITE.fetch(SITE.serve(Answer.html(body).withHeader("Refresh", "0; url=/new")));

        assertThat(page.metadata()).containsEntry("final_url", target);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<frameset><frame src=toc.html><frame src=/main.html title=Manual></frameset>",
                "<iframe src=/main.html title=Manual></iframe>"
            })
    void aPageOfFramesLinksToThem(String html) {
        assertThat(SITE.text(Answer.html(html))).contains("[Manual](" + SITE.origin.url("/main.html") + ")");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/json", "text/xml", "text/plain"})
    void anUnlabelledFileIsUtf8EvenAfterMuchAscii(String type) {
        String text = "high water at six\n".repeat(5000) + "東京 🙂";

        assertThat(SITE.text(Answer.of(type, text.getBytes(UTF_8)))).endsWith("東京 🙂");
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsChangeNothing() {
        String page = article("", "\n<pre>if a:\n    b\n</pre>\n");

        assertThat(SITE.text(Answer.html("\uFEFF" + page.replace("\n", "\r\n"))))
                .isEqualTo(SITE.text(Answer.html(page)))
                .contains("if a:\n    b");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "text/plain",
                "text/markdown",
                "text/csv",
                "application/ld+json",
                "application/xml",
                "application/x-sh",
                "application/javascript",
                "application/octet-stream",
                "video/mp2t"
            })
    void textComesBackUnchanged(String type) {
        String text = "<x><![CDATA[\n    Map<K,V> m; // &amp;\r\n\t*é*]]></x>\n";

        assertThat(SITE.text(Answer.of(type, text.getBytes(UTF_8)))).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "application/octet-stream", "application/pdf", "TEXT/HTML", "application/xml"})
    void htmlIsConvertedWhateverItsLabel(String type) {
        String url = SITE.origin.serve("/a.pdf", Answer.of(type, ("\n<!-- x -->" + article("", "")).getBytes(UTF_8)));

        assertThat(SITE.fetch(url).text().toString()).startsWith("The tide comes in");
    }

    @Test
    void xhtmlElementsMayCloseThemselves() {
        byte[] page = article("<title/><script src='a.js'/>", "").getBytes(UTF_8);

        assertThat(SITE.text(Answer.of("application/xhtml+xml", page))).startsWith("The tide comes in");
    }

    @ParameterizedTest
    @CsvSource({
        "image/png, 89504e470d0a1a0a0000000d49484452, image/png",
        "text/html, 89504e470d0a1a0a0000000d49484452, image/png",
        "application/epub+zip, 504b030414000000, application/epub+zip",
        "application/octet-stream, 504b030414000000, application/zip",
        "'', 0001020304a5a6fe0007, application/octet-stream",
        "text/plain, 0001020304a5a6fe00070102030405060708010203, application/octet-stream"
    })
    void otherTypesFailByName(String label, String hex, String named) {
        assertThat(SITE.failure(Answer.of(label, HexFormat.of().parseHex(hex)))).hasMessageContaining(named);
    }

    @Test
    void anEmptyBodyIsThin() {
        assertThat(SITE.failure(Answer.text("")).reason()).isEqualTo(Reason.THIN_CONTENT);
    }

    @Test
    void aRedirectIsNamedAndLinksFollowIt() {
        String docs = SITE.origin.serve(
                "/docs/v2/", Answer.html(article("", "<p>Begin with the <a href=setup>setup</a> of your gauge.")));
        String go = SITE.serve(Answer.status(302).withHeader("Location", "/docs/v2/"));

        Document page = SITE.fetch(go.replace("://", "://me:secret@"));

        assertThat(page.text().toString())
                .startsWith("> Redirected from " + go + " to " + docs + "\n\nThe tide")
                .contains("[setup](" + docs + "setup)");
        assertThat(page.metadata()).containsEntry("final_url", docs).containsEntry("status_code", "200");
    }

    @Test
    void redirectedJsonStillParses() {
        String data = SITE.serve(Answer.json("{\"a\":1}"));

        Document page = SITE.fetch(SITE.serve(Answer.status(301).withHeader("Location", data)));

        assertThat(page.text()).hasToString("{\"a\":1}");
        assertThat(page.metadata()).containsEntry("final_url", data).containsEntry("content_type", "json");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0;url=/new", "2; URL = '/new'", "0,/new"})
    void followsAPageThatOnlyForwards(String content) {
        String target = SITE.origin.serve("/new", Answer.html(article("", "")));

        Document page = SITE.fetch(SITE.serve(Answer.html("<meta http-equiv=Refresh content=\"" + content + "\">")));

        assertThat(page.metadata()).containsEntry("final_url", target);
    }

    @ParameterizedTest
    @ValueSource(strings = {"300", "600;url=/logout", "0;url=javascript:go()", "5;url=#top"})
    void readsAPageThatOnlyReloadsOrTimesOut(String content) {
        int before = SITE.origin.requests().size();

        assertThat(SITE.text(Answer.html(article("<meta http-equiv=refresh content='" + content + "'>", ""))))
                .startsWith("The tide");
        assertThat(SITE.origin.requests()).hasSize(before + 1);
    }

    @Test
    void forwardingCountsTowardTheLimitOnRedirects() {
        SITE.origin.serve("/x", Answer.html("<meta http-equiv=refresh content='0;url=/y'>"));
        String y = SITE.origin.serve("/y", Answer.status(302).withHeader("Location", "/x"));

        assertThat(Site.failureOf(() -> SITE.fetch(y))).hasMessageContaining("too many redirects");
    }

    @Test
    void revalidatesWithWhatTheOriginIssued() {
        String url = SITE.origin.serve("/tagged", Answer.html(article("", "")).withHeader("ETag", "\"1\""));
        Document first = SITE.fetch(url);
        SITE.origin.serve("/tagged", Answer.status(304));

        Outcome again = SITE.engine
                .fetch(FetchRequest.of(url), first.hints().validators())
                .join();

        assertThat(again).isInstanceOf(Outcome.NotModified.class);
    }

    @Test
    void rawKeepsWhatSelectionDrops() {
        String url = SITE.serve(Answer.html(article("", "") + "<footer><a href=/i>Imprint</a></footer>"));

        assertThat(SITE.fetch(url).text().toString()).doesNotContain("Imprint");
        assertThat(Site.fetch(SITE.engine, url, EngineOptions.NONE.with(Option.RAW, true))
                        .text()
                        .toString())
                .contains("Imprint");
    }

    @Test
    void aScanWithNoRendererSaysThatItDidNotScroll() {
        EngineOptions scan = EngineOptions.NONE.with(Option.SCAN_FULL_PAGE, true);

        assertThat(Site.fetch(SITE.engine, SITE.serve(Answer.html("<p>Short.")), scan)
                        .notice())
                .hasValue("The page was not scrolled, because no browser is set up.");
    }

    @Test
    void optionsThatChangeNothingShareAnEntry() {
        EngineOptions serving = EngineOptions.NONE.with(Option.NO_CACHE, true);
        EngineOptions asked = serving.with(Option.RAW, false)
                .with(Option.SCAN_FULL_PAGE, false)
                .with(Option.FORMAT, Format.TOON);

        assertThat(SITE.engine.claim(FetchRequest.of("https://site.test/", asked)))
                .contains(new FetchRequest("https://site.test/", serving, "page"));
    }
}
