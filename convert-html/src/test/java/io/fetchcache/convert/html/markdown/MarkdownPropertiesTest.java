package io.fetchcache.convert.html.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.html.HtmlToMarkdown;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

class MarkdownPropertiesTest {
    private static final String URL = "https://site.test/a/";
    private static final List<Extension> TABLES = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(TABLES).build();
    private static final HtmlRenderer RENDERER =
            HtmlRenderer.builder().extensions(TABLES).build();

    private static final String[] TEXT =
            ("a|word|é|東|🙂|1|12|1.|2)| | | |\n|\t|*|**|_|__|`|```|~|~~~|#|##|-|--|---|+|=|:|!|[|]|(|)"
                            + "|[x]:|](|\\|&lt;|&gt;|&lt;b&gt;|&lt;!--|&amp;|&amp;amp;|&amp;#35;|&#124;|$|.|@|&lt;1@a.b&gt;|http://a.b")
                    .split("\\|");
    /** Markup that is written without adding or repeating a character of text. */
    private static final String[] PLAIN_TAGS =
            "p div span b i code pre blockquote ul ol li h2 dl dt dd br hr a a button".split(" ");

    private static final String[] OTHER_TAGS = "table tr tr td td td th caption thead s sup sub q".split(" ");
    private static final String[] UNSEEN_TAGS =
            "img math msup mfrac script svg template noscript input select tfoot mjx-container base meta".split(" ");
    private static final String[] ATTRIBUTES =
            ("|colspan=3|rowspan=0|colspan=-1 rowspan=99999999999|start=-5 reversed|type=i value=0"
                            + "|class=katex|class=MathJax|class='line gutter'|type=math/tex|href='http://[' src=. alt=]|href=/.|srcset=,"
                            + "|class='math language-`'|hidden|name=date content=2024-19-45|type=application/ld+json")
                    .split("\\|");

    @Property(seed = "1", tries = 1500)
    void aParserFindsExactlyTheTextThatWentIn(@ForAll("plainPages") String html) {
        assertThat(readBack(html)).as(markdown(html)).isEqualTo(visible(Jsoup.parse(html)));
    }

    @Property(seed = "2", tries = 1500)
    void aParserFindsAllTheTextOfTablesAndScripts(@ForAll("richPages") String html) {
        // Rows of headings are merged by column, so the order may change, but nothing may be missing.
        StringBuilder found = new StringBuilder(readBack(html));
        visible(Jsoup.parse(html)).chars().forEach(c -> {
            int at = found.indexOf(String.valueOf((char) c));
            assertThat(at).as("%s in %s", (char) c, markdown(html)).isNotNegative();
            found.deleteCharAt(at);
        });
    }

    @Property(seed = "3", tries = 1000)
    void noMarkupMakesItThrowOrLeakAControlCharacter(@ForAll("anyPages") String html) {
        assertThat(markdown(html) + HtmlToMarkdown.mainContent(html, URL).markdown())
                .doesNotContainPattern("[\\x00-\\x08\\x0E-\\x1F]");
    }

    @Provide
    Arbitrary<String> plainPages() {
        return soup(Arbitraries.of(TEXT), tags(PLAIN_TAGS));
    }

    @Provide
    Arbitrary<String> richPages() {
        Arbitrary<String> table =
                Arbitraries.of("<table><tr><th>x<th>", "<table><tr><td>x<td>", "<tr><td colspan=2>", "<td rowspan=2>");
        return soup(Arbitraries.of(TEXT), Arbitraries.oneOf(tags(PLAIN_TAGS), tags(OTHER_TAGS), table));
    }

    @Provide
    Arbitrary<String> anyPages() {
        Arbitrary<String> name =
                Arbitraries.oneOf(Arbitraries.of(PLAIN_TAGS), Arbitraries.of(OTHER_TAGS), Arbitraries.of(UNSEEN_TAGS));
        Arbitrary<String> opening = Combinators.combine(name, Arbitraries.of(ATTRIBUTES))
                .as((tag, attributes) -> "<" + tag + " " + attributes + ">");
        return soup(
                Arbitraries.oneOf(
                        Arbitraries.of(TEXT), Arbitraries.strings().ascii().ofMaxLength(6)),
                Arbitraries.oneOf(opening, name.map(tag -> "</" + tag + ">")));
    }

    private static Arbitrary<String> tags(String... names) {
        return Arbitraries.of(names)
                .flatMap(name ->
                        Arbitraries.of("<" + name + (name.equals("a") ? " href='b(c'>" : ">"), "</" + name + ">"));
    }

    private static Arbitrary<String> soup(Arbitrary<String> text, Arbitrary<String> markup) {
        return Arbitraries.oneOf(text, markup).list().ofMaxSize(40).map(parts -> String.join("", parts));
    }

    private static String markdown(String html) {
        return HtmlToMarkdown.wholePage(html, URL).markdown();
    }

    private static String readBack(String html) {
        return visible(Jsoup.parse(RENDERER.render(PARSER.parse(markdown(html)))));
    }

    private static String visible(Document page) {
        return page.body().wholeText().replaceAll("\\s", "");
    }
}
