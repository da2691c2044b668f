package io.fetchcache.convert.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;

import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.domain.FetchException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BudgetTest {
    private static String convert(String html, long budgetBytes) {
        ConversionBudget budget = ConversionBudget.of(budgetBytes);
        return HtmlToMarkdown.convert(HtmlParser.parse(html, "https://site.test/", budget), true, budget)
                .text();
    }

    static Stream<Named<String>> expandingPages() {
        String attributes = IntStream.range(0, 400).mapToObj(i -> " a" + i).collect(Collectors.joining());
        return Stream.of(
                named("formatting that is left open", "<p><font><b><i><u><s><tt><em>" + "<p>x".repeat(12_000)),
                named("an open element with many attributes", "<p><b" + attributes + ">" + "<p>x".repeat(2000)),
                named("comments", "<!>".repeat(200_000)),
                named(
                        "links under a long base",
                        "<base href=/" + "d".repeat(2000) + "/>" + "<a href=a>a</a>".repeat(4000)),
                named("lines in deep quotes", "<blockquote>".repeat(16) + "<pre>" + "a\n".repeat(100_000)));
    }

    @ParameterizedTest
    @MethodSource("expandingPages")
    void aPageThatExpandsPastItsBudgetFailsForGood(String html) {
        assertThatThrownBy(() -> convert(html, 8 << 20))
                .isInstanceOfSatisfying(
                        FetchException.class,
                        failure -> assertThat(failure.retryable()).isFalse())
                .hasMessageContaining("too large");
    }

    @ParameterizedTest
    @CsvSource({"<td colspan=49>note, | note |", "<td>1<td colspan=49>note, | 1 | note |"})
    void aLongTableOfWideSpansIsNotExpanded(String cells, String row) {
        String html = "<table><tr>" + "<th>h".repeat(50) + ("<tr>" + cells).repeat(2000);

        assertThat(convert(html, 8 << 20)).endsWith(("\n" + row).repeat(2000));
    }
}
