package io.fetchcache.convert.html;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.html.HtmlToMarkdown.Page;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlToMarkdownTest {

    private static Page convert(String head) {
        return HtmlToMarkdown.mainContent(article(head, ""), "https://site.test/");
    }

    @Test
    void readsMetaTags() {
        Page page = convert("""
                <html lang=en_GB><title> Tide
                tables </title><meta name=Author content="By Harbour office">
                <meta property=article:published_time content=2024-03-09T23:30:00-08:00>""");

        assertThat(page.title()).contains("Tide tables");
        assertThat(page.author()).contains("Harbour office");
        assertThat(page.date()).contains("2024-03-09");
        assertThat(page.language()).contains("en-GB");
    }

    @Test
    void readsLinkedDataPastABrokenBlock() {
        Page page = convert("""
                <meta property=article:author content=https://social.test/office>
                <script type=application/ld+json>{"author": </script>
                <script type=application/ld+json>{"@graph": [
                  {"@type": "Review", "author": "A visitor"},
                  {"@type": "Article", "datePublished": "2024-03-09", "author": [{"@id": "#o"}, {"name": "Pilots"}]},
                  {"@id": "#o", "name": "Harbour office"}]}</script>""");

        assertThat(page.author()).contains("Harbour office, Pilots");
        assertThat(page.date()).contains("2024-03-09");
    }

    @Test
    void saysNothingThatThePageDoesNot() {
        Page page = convert("<html lang='{{locale}}'><svg><title>Logo</title></svg>");

        assertThat(page)
                .extracting(Page::title, Page::author, Page::date, Page::language)
                .containsOnly(Optional.empty());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024/3/9              | 2024-03-09
            20240309              | 2024-03-09
            March 9th, 2024 10:00 | 2024-03-09
            9 Mar 2024            | 2024-03-09
            03/09/2024            |
            2024-02-30            |
            """)
    void readsOnlyUnambiguousDates(String stated, String day) {
        assertThat(convert("<meta name=date content='" + stated + "'>").date().orElse(null))
                .isEqualTo(day);
    }

    @Test
    void anIconThatIsACellsOnlyValueIsWrittenAsItsLabel() {
        String table = "<table><tr><th>Feature<th>Free<th>Pro"
                + "<tr><td>Alerts<td><i class=cross aria-label=No></i><td><svg aria-label=Yes><path/></svg>"
                + "<tr><td>Charts <i title=Help></i><td><input type=checkbox disabled><td><svg><title>Included</title></svg>"
                + "</table>";

        assertThat(HtmlToMarkdown.mainContent(article("", table), "https://site.test/")
                        .markdown())
                .contains("| Alerts | No | Yes |\n| Charts | [ ] | Included |");
    }

    @Test
    void theVariantsOfAListingDoNotRunTogether() {
        String listing =
                "<pre><code class=language-js>import a;</code><code class=language-js>require(a);</code></pre>";

        assertThat(HtmlToMarkdown.wholePage(listing, "https://site.test/").markdown())
                .isEqualTo("```js\nimport a;\n\nrequire(a);\n```");
    }

    private static String article(String head, String inside) {
        String prose =
                "<p>Spring tides come twice a month, when the sun and the moon pull along one line on the sea.</p>";
        return "<!doctype html><html><head>" + head + "</head><body><article>" + prose + inside + prose + prose
                + "</article></body></html>";
    }
}
