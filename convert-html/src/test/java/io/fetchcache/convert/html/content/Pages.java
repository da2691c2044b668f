package io.fetchcache.convert.html.content;

import io.fetchcache.convert.html.markdown.MarkdownWriter;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;

/** Parts for building test pages. Every piece of the site's furniture has the word "chrome" in it. */
final class Pages {
    static final String URL = "https://harbour.test/page";
    static final String FIRST =
            "<p>The tide rises twice a day in the harbour, and the boats that lie on the mud lift with it.</p>";
    static final String SECOND =
            "<p>Its range is greatest just after a new or a full moon, when the sun and the moon pull in line.</p>";
    static final String THIRD =
            "<p>Skippers who know the channel leave an hour before high water, and are back on the next flood.</p>";

    private Pages() {}

    static String selected(String html) {
        return MarkdownWriter.write(MainContent.select(Jsoup.parse(html, URL)));
    }

    static String whole(String html) {
        return MarkdownWriter.write(Jsoup.parse(html, URL).body());
    }

    static String times(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining("\n"));
    }

    /** A page with a little furniture. */
    static String onSmallSite(String content) {
        return "<nav><a href=/>Home chrome</a> <a href=/about>About chrome</a></nav>" + content
                + "<footer>Footer chrome</footer>";
    }

    /** A page with so much furniture that the model has to find the content. */
    static String onBusySite(String content) {
        return """
                <title>Tides | Harbour</title>
                <div class="page"><header class="site-header"><div class="brand"><a href="/"><img src="/chrome.png" alt="Logo"></a></div>
                <nav class="menu"><ul>%s</ul></nav>
                <form class="search"><label>Search chrome</label><select><option>All chrome</select><button>Go chrome</button></form></header>
                <div class="columns"><div class="column">%s</div>
                <aside class="sidebar"><div class="widget"><h3>Popular chrome</h3><ul>%s</ul></div>
                <div class="newsletter"><h3>Newsletter chrome</h3><p>Subscribe to our newsletter for the latest chrome, sent to your inbox every week.</p></div></aside></div>
                <footer class="site-footer"><div class="links"><h4>Company chrome</h4><ul>%s</ul></div><p class="legal">Copyright chrome. All rights reserved.</p></footer>
                <div class="cookie-consent"><p>We use cookies and other chrome to improve your visit, to measure our audience and to show you offers.</p>
                <button>Accept chrome</button></div></div>
                """.formatted(
                        links(40, "Section"), content, links(8, "Another story about the sea"), links(20, "Office"));
    }

    private static String links(int count, String text) {
        return times(count, i -> "<li class=entry><a href=/link/%d>%s chrome %d</a></li>".formatted(i, text, i));
    }
}
