package io.fetchcache.engine.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FeedConverterTest {
    @AutoClose
    private static final Site SITE = new Site();

    private static final String EXPECTED = """
            # Café log

            ## [Ebb & flow](https://site.test/log/1)

            Harbour office, 2024-03-09

            Low at **six**, see [the chart](https://site.test/log/chart).""";

    @ParameterizedTest
    @ValueSource(strings = {"application/rss+xml", "text/xml", "text/html", ""})
    void rssBecomesAHeadingPerItem(String type) {
        String rss = """
                <?xml version="1.0"?>
                <rss version="2.0"><channel><title>Café log</title><item><title>Ebb &amp; flow</title>
                <link>https://site.test/log/1</link><dc:creator>Harbour office</dc:creator>
                <pubDate>Sat, 09 Mar 2024 23:00:00 -0800</pubDate><description>Low…</description>
                <content:encoded><![CDATA[<p>Low at <b>six</b>, see <a href="chart">the chart</a>.]]></content:encoded>
                </item></channel></rss>""";

        assertThat(SITE.text(Answer.of(type, rss.getBytes(UTF_8)))).isEqualTo(EXPECTED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<content type='html'>Low at &lt;b>six&lt;/b>, see &lt;a href='chart'>the chart&lt;/a>.</content>",
                "<summary type='xhtml'><div>Low at <b>six</b>, see <a href='chart'>the chart</a>.</div></summary>"
            })
    void atomReadsTheSame(String content) {
        String atom = """
                <feed xmlns="http://www.w3.org/2005/Atom"><title>Café log</title><entry><title>Ebb &amp; flow</title>
                <link rel="edit" href="/edit"/><link href="https://site.test/log/1"/>
                <author><name>Harbour office</name></author><updated>2024-03-09T10:00:00Z</updated>%s</entry></feed>""";

        assertThat(SITE.text(Answer.of(
                        "application/atom+xml", atom.formatted(content).getBytes(UTF_8))))
                .isEqualTo(EXPECTED);
    }

    @Test
    void linksResolveAgainstXmlBase() {
        String atom = """
                <feed xml:base="https://site.test/log/"><entry xml:base="2024/"><title>Ebb</title><link href="1"/>
                <content type="html" xml:base="files/">&lt;a href="chart">Chart&lt;/a>&lt;p hidden>Unseen</content></entry></feed>""";

        assertThat(SITE.text(Answer.of("application/atom+xml", atom.getBytes(UTF_8))))
                .isEqualTo("## [Ebb](https://site.test/log/2024/1)\n\n[Chart](https://site.test/log/2024/files/chart)");
    }

    @Test
    void entitiesThatAFeedDeclaresAreNeitherFetchedNorExpanded() {
        String secret = SITE.origin.serve("/secret", Answer.text("hidden"));
        String rss = """
                <!DOCTYPE rss [<!ENTITY far SYSTEM "%s"><!ENTITY near "expanded">]>
                <rss><channel><title>Log</title><item><title>&far; &near;</title></item></channel></rss>""";

        assertThat(SITE.text(Answer.of("text/xml", rss.formatted(secret).getBytes(UTF_8))))
                .startsWith("# Log")
                .doesNotContain("hidden", "expanded");
        assertThat(SITE.origin.requests("/secret")).isEmpty();
    }
}
