package io.fetchcache.convert.html.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LargePagesTest {
    private static final int DEPTH = 10_000;

    /** The tree is built by hand, since the parser flattens what lies deeper than a few hundred levels. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "div",
                "blockquote",
                "ul li",
                "ol li",
                "b i s",
                "sup",
                "a",
                "h2",
                "dl dd",
                "table tr td",
                "table caption",
                "pre span",
                "code",
                "math mfrac"
            })
    void deepNestingKeepsItsTextAndABoundedOutput(String tags) {
        String[] names = tags.split(" ", -1);
        Element root = new Element("div");
        Element innermost = root;
        for (int depth = 0; depth < DEPTH; depth++) {
            innermost = innermost
                    .appendChild(new Element(names[depth % names.length]))
                    .child(0);
            innermost.attr("href", "/x").appendText(tags.startsWith("math") && depth < DEPTH - 1 ? "" : "w");
        }
        innermost.appendText("end");

        String markdown = MarkdownWriter.write(root, "https://site.test/");

        assertThat(markdown).contains("end").hasSizeLessThan(80 * DEPTH);
    }

    @Test
    void aLongTableHasOneLinePerRow() {
        String html = "<table><tr><th>n<th>m" + "<tr><td>1<td>2".repeat(50_000);

        assertThat(write(html)).isEqualTo("| n | m |\n|---|---|" + "\n| 1 | 2 |".repeat(50_000));
    }

    @Test
    void spansAndWideRowsDoNotMultiplyATable() {
        String cell = "<td rowspan=0 colspan=2>" + "x".repeat(150);
        String html = "<table><tr><th>a<th>b<tr>" + cell.repeat(2000) + "<tr><td>1".repeat(5000);

        assertThat(write(html)).hasSizeLessThan(15 * html.length());
    }

    private static String write(String html) {
        return MarkdownWriter.write(Jsoup.parse(html));
    }
}
