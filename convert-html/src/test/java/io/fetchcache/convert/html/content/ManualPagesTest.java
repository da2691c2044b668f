package io.fetchcache.convert.html.content;

import static io.fetchcache.convert.html.content.Pages.FIRST;
import static io.fetchcache.convert.html.content.Pages.SECOND;
import static io.fetchcache.convert.html.content.Pages.selected;
import static io.fetchcache.convert.html.content.Pages.times;
import static io.fetchcache.convert.html.content.Pages.whole;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A manual's page comes back whole and without its navigation, however little of it looks like prose. */
class ManualPagesTest {
    private static final String SIDEBAR = "<div class=sidebar><h3>Modules chrome</h3><ul>"
            + times(120, i -> "<li><a href=m%1$d.html>module%1$d chrome</a>".formatted(i)) + "</ul></div>";

    static Stream<Named<String>> pages() {
        return Stream.of(
                named("one short member", """
                        <h1>Interface Gauge</h1><div class=type-signature>public interface <span>Gauge</span></div>
                        <p>Reads the height of the water.</p><section class=detail id="next()"><h3>next</h3>
                        <div class=member-signature><a href=Level.html>Level</a> next()</div>
                        <dl><dt>Returns:<dd>a level</dl></section>"""),
                named("parameters that are mostly links", "<h1>Files</h1>" + times(12, i -> """
                        <h3><code>remove%d(path[, options])</code></h3><ul><li><code>path</code> <a href=/s>&lt;string&gt;</a> |
                        <a href=/u>&lt;URL&gt;</a><li><code>options</code> <a href=/o>&lt;Object&gt;</a></ul>%s""".formatted(i, FIRST))),
                named(
                        "sections named like clutter",
                        "<h1>Functions</h1>" + FIRST
                                + Stream.of("share", "comments", "next", "cookies")
                                        .map(name -> """
                        <div class=section id=%1$s><h2>%1$s</h2><dl class=function><dt><code>%1$s(port)</code>
                        <dd><p>Default: <code>None</code></dl></div>""".formatted(name))
                                        .reduce("", String::concat)),
                named(
                        "a closing table of links",
                        "<h1>Paths</h1><pre>import paths</pre>" + FIRST + SECOND
                                + "<p>Below is a table:</p><table><tr><th>Old<th>New"
                                + times(
                                        20,
                                        i ->
                                                "<tr><td><a href=o%1$d><code>old%1$d()</code></a><td><a href=n%1$d><code>new%1$d()</code></a>"
                                                        .formatted(i))
                                + "</table>"),
                named(
                        "an index of chapters",
                        "<h1>The tutorial</h1>" + FIRST + "<div class=toctree-wrapper><ul>"
                                + times(40, i -> "<li><a href=c%1$d.html>%1$d. Reading the gauge</a>".formatted(i))
                                + "</ul></div>"),
                named(
                        "footnotes",
                        "<h1>Rounding</h1><pre>round(2.5)</pre>" + FIRST + SECOND
                                + "<aside class=footnote><p><a href=/ieee>https://example.org/ieee-754</a></aside>"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void keepsAllOfTheMainElement(String content) {
        assertThat(selected(inManual("<main>" + content + "</main>"))).isEqualTo(whole(content));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void findsTheRegionOfAPageThatMarksNone(String content) {
        assertThat(selected(inManual("<div>" + content + "</div>"))).isEqualTo(whole(content));
    }

    @Test
    void dropsThePagerLinesBetweenSections() {
        String page = times(5, i -> """
                <div class=header><p>Next: <a href=#n%1$d rel=next>Chapter chrome</a>, Up: <a href=#top rel=up>Top</a></div>
                <h2>Command %1$d</h2>%2$s<pre>tide --port %1$d</pre>""".formatted(i, FIRST));

        assertThat(selected(inManual(page)))
                .contains("Command 0", "tide --port 4")
                .doesNotContain("chrome");
    }

    @Test
    void dropsAPagerThatIsKnownOnlyByItsWords() {
        String pager = "<p><a href=a.html>[Previous Chapter]</a> <a href=b.html>[Next Chapter]</a></p>";
        String content = "<h1>Iterators</h1>" + FIRST + "<pre>gauge.next()</pre><p><a href=n.html>next</a></p>";

        assertThat(selected("<link rel=index href=i.html>" + pager + content + pager))
                .isEqualTo(whole(content));
    }

    @Test
    void dropsASidebarThatHasTheManualsNameAsAHeading() {
        String content = "<h1>Module tide</h1>" + FIRST + "<dl><dt><code>height(port)</code><dd>The height.</dl>";
        String sidebar = SIDEBAR.replace("class=sidebar>", "id=navigation><h1>Harbour chrome</h1>");

        assertThat(selected(sidebar + "<div id=content>" + content + "</div>")).isEqualTo(whole(content));
    }

    @Test
    void keepsTheAnchorsOfKeptText() {
        String page = inManual("<main><h1 id=top>Ports</h1>" + FIRST + "<pre>ports()</pre>"
                + "<nav><a href=/up>Up chrome</a><a name=north></a></nav><h2>North</h2><span id=old-name hidden></span>"
                + SECOND + "</main>");

        Element content = MainContent.select(Jsoup.parse(page));

        assertThat(content.select("#top, [name=north], #old-name")).hasSize(3);
        assertThat(content.text()).doesNotContain("chrome");
    }

    private static String inManual(String content) {
        return "<link rel=index href=index.html><div class=navheader><a href=a.html>Previous chrome</a> <a href=b.html>Next chrome</a></div>"
                + SIDEBAR + content + "<div class=footer>Generated by chrome 1.9 on a Monday.</div>";
    }
}
