package io.fetchcache.engine.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.html.HtmlToMarkdown;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.testing.Answer;
import java.util.Optional;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ConvertersTest {
    @AutoClose
    private static final Site SITE = new Site();

    private final PageEngine engine =
            PageEngine.builder(SITE.client).converter(new TsvConverter()).build();

    @Test
    void anAddedConverterIsAskedBeforeTheBuiltInOnes() {
        String file = SITE.serve(
                Answer.of("text/tab-separated-values", "Port\tHigh\nLeith\t5.6\nOban\t4.0\n".getBytes(UTF_8)));
        String moved = SITE.serve(Answer.status(302).withHeader("Location", file));

        Document document = Site.fetch(engine, moved, EngineOptions.NONE);

        String text = document.text().toString();
        assertThat(text).endsWith("| Port | High |\n|---|---|\n| Leith | 5.6 |\n| Oban | 4.0 |");
        assertThat(document.anchors().offsetOf("row-3")).hasValue(text.indexOf("| Oban"));
    }

    @Test
    void theErrorForAnUnreadableTypeListsEveryConverter() {
        String url = SITE.serve(Answer.of("image/png", new byte[] {1, 2, 3}));

        assertThat(Site.failureOf(() -> Site.fetch(engine, url, EngineOptions.NONE)))
                .hasMessageContainingAll("image/png", "tab-separated values, PDF", "HTML");
    }

    @Test
    void htmlCanBeConvertedThroughThisArtifact() {
        assertThat(HtmlToMarkdown.mainContent("<title>Tides</title><p>See <a href=b>this</a>.", "https://site.test/a"))
                .extracting(HtmlToMarkdown.Page::markdown, HtmlToMarkdown.Page::title)
                .containsExactly("See [this](https://site.test/b).", Optional.of("Tides"));
        assertThat(io.fetchcache.engine.page.markdown.MarkdownWriter.write(Jsoup.parse("<b>Low</b>")))
                .isEqualTo("**Low**");
    }
}
