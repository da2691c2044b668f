package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.fetchcache.engine.page.HtmlToMarkdown;
import org.junit.jupiter.api.Test;

class HtmlToMarkdownTest {
    @Test
    void aPageLosesItsMenuAndKeepsItsLinks() {
        String html = """
                <nav><a href="/">Home</a> <a href="/about">About</a></nav>
                <article><p>Spring tides come twice a month, as the <a href="tables">tables</a> show.</p></article>
                """;

        HtmlToMarkdown.Page page = HtmlToMarkdown.mainContent(html, "https://example.com/tides/");

        assertEquals(
                "Spring tides come twice a month, as the [tables](https://example.com/tides/tables) show.",
                page.markdown());
    }
}
