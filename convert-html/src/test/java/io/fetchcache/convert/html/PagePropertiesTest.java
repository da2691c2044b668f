package io.fetchcache.convert.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PagePropertiesTest {
    private static HtmlToMarkdown.Page convert(String markup) {
        return HtmlToMarkdown.mainContent(markup + "<p>" + Articles.BEFORE, "https://www.harbournotes.test/quay");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            <title>Quay to be rebuilt | Harbour Notes</title>
            <title>Harbour Notes - Quay to be rebuilt</title><h1>Harbour Notes</h1>
            <title>Quay news 2026, latest</title><h1><a href=/>The Post</a></h1><h1>Quay to be rebuilt<a href=#q>¶</a></h1>
            <title>Quay to be rebuilt – The Post</title><h1>Subscribe</h1><h1>Follow us</h1>
            """)
    void theTitleIsTheHeadlineWithoutTheSite(String markup) {
        assertThat(convert(markup).title()).contains("Quay to be rebuilt");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            <h1>Quay</h1><p>By Harbour Office | March 9, 2024
            <h1>Quay</h1><div class=byline>Written by <a href=/o>Harbour Office</a> on <time datetime=2024-03-09>Saturday</time></div>
            <h1>Quay</h1><p>9. März 2024 von Harbour Office
            <meta name=author content='Harbour Notes'><h1>Quay</h1><b class=username>Harbour Office</b><p>09.03.2024
            <h1>Quay</h1><div class=related><p>By Pilot Office, 1 May 2020</div><p>By Harbour Office, 2024年3月9日
            """)
    void theBylineGivesAuthorAndDate(String markup) {
        assertThat(convert(markup))
                .extracting(HtmlToMarkdown.Page::author, HtmlToMarkdown.Page::date)
                .containsExactly(Optional.of("Harbour Office"), Optional.of("2024-03-09"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            <html lang=pl><h1>Quay</h1><p>9 marca 2024                                 ¦ 2024-03-09
            <html lang=ru><h1>Quay</h1><p>9 марта 2024 г.                              ¦ 2024-03-09
            <html lang=fi><h1>Quay</h1><p>9. marraskuuta 2024                          ¦ 2024-11-09
            <html lang=en-GB><h1>Quay</h1><p>09/03/2024                                ¦ 2024-03-09
            <html lang=de><h1>Quay</h1><p>09.03.24                                     ¦ 2024-03-09
            <html lang=en-US><h1>Quay</h1><p>09/03/2024                                ¦
            <h1>Quay</h1><time datetime=2024/03/09>Today</time>                        ¦ 2024-03-09
            <h1>Quay</h1><time-ago ts=2024-03-09T10:00Z>Today</time-ago>               ¦ 2024-03-09
            <meta name=date content=2025-06-01><h1>Quay</h1><p>March 9, 2024           ¦ 2024-03-09
            <meta name=date content=2024-03-08T23:00Z><h1>Quay</h1><p>March 9, 2024    ¦ 2024-03-09
            <meta name=date content=2024-03-09><h1>Quay</h1><p>Updated June 1, 2025    ¦ 2024-03-09
            <meta property=og:type content=article><script>a={"publishedAt":"2024-03-09"}</script> ¦ 2024-03-09
            <meta property=og:type content=product><script>a={"publishedAt":"2024-03-09"}</script> ¦
            """)
    void theDateIsTheDayOfFirstPublication(String markup, String day) {
        assertThat(convert(markup).date()).isEqualTo(Optional.ofNullable(day));
    }

    @Test
    void aDateFarFromTheHeadlineCountsIfItIsTheOnlyOne() {
        String article = "<h1>Quay</h1>" + "<p>Ebb".repeat(200) + "<p><time>March 9, 2024</time>";

        assertThat(convert(article).date()).contains("2024-03-09");
        assertThat(convert(article + "<p><time>May 1, 2020</time>").date()).isEmpty();
    }

    @Test
    void namesAndDatesInSentencesAreNoByline() {
        assertThat(
                        convert(
                                "<h1>Quay</h1><p>The wall was built by Stone Masons for the port, and it was opened on 9 March 1824 before a crowd."))
                .extracting(HtmlToMarkdown.Page::author, HtmlToMarkdown.Page::date)
                .containsOnly(Optional.empty());
    }
}
