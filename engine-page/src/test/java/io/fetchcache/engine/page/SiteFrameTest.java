package io.fetchcache.engine.page;

import static org.assertj.core.api.Assertions.assertThat;

import org.jsoup.Jsoup;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SiteFrameTest {
    private static final String FOOTER =
            "<footer><h2>Company</h2><p>Harbour Notes is a trademark of the harbour board, and all rights are reserved.</p></footer>";

    private static String textLeftOf(String header) {
        var page = Jsoup.parse(header + FOOTER);
        SiteFrame.removeIfAlone(page);
        return page.text();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<div class=header><ul><li>Manual</ul><div><h1>Tide</h1><ul><li><a href=a>height</a></ul></div></div>",
                "<div id=menu><main>Tide tables</main></div>",
                "<header><p>Tide tables for every harbour on the coast, made anew each morning.</p></header>",
                "<aside><pre>Tide.now()</pre></aside>"
            })
    void aHeaderThatHoldsThePageIsKept(String header) {
        assertThat(textLeftOf(header)).contains("Tide");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<header><h1>Harbour Notes</h1><nav><a href=/>Home</a></nav></header><main id=root></main>",
                "<header><h1><a href=/>Harbour Notes</a></h1><ul><li><a href=/a>News</a></ul></header>"
            })
    void aMenuAndAFooterAloneAreRemoved(String header) {
        assertThat(textLeftOf(header)).isEmpty();
    }
}
