package io.fetchcache.convert.html.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import org.jsoup.Jsoup;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnchorsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            <h2 id=x>Neaps</h2>                                          ¦ ## Neaps
            <section id=x><div><h2>Neaps</h2></div></section>            ¦ ## Neaps
            <h2>Neaps<a id=x href=#x>#</a></h2><p>Low                    ¦ ## Neaps
            <p>Ebb<a name=x></a></p><h2>Neaps</h2>                       ¦ ## Neaps
            <p>Ebb<br><a name=x></a>Flood<br>Slack                       ¦ Flood
            <p>At <span id=x>six</span> today                            ¦ At six today
            <dl><dt>Ebb<dd>Out<dt id=x>Flood<dd>In</dl>                  ¦ **Flood**
            <dl><dt>Flood<a id=x></a><dd>In</dl>                         ¦ **Flood**
            <ul><li>Ebb<ul><li id=x>Flood</ul></ul>                      ¦ '  - Flood'
            <pre>a<span id=x>b</span></pre>                              ¦ ```
            <table id=x><tr><th>a<th>b<tr><td>1<td>2</table>             ¦ | a | b |
            <table><tr><th>a<th>b<tr><td>1<td>2<tr id=x><td>3<td>4       ¦ | 3 | 4 |
            <table><tr><th>a<th>b<tr><td>1<td><a name=x></a>2<tr><td>3   ¦ | 1 | 2 |
            <p id=x>First<p id=x>Second                                  ¦ First
            """)
    void anIdLandsAtTheStartOfItsLine(String html, String line) {
        Conversion page =
                MarkdownWriter.convert(Jsoup.parse("<p>🌊 Tides</p>" + html), "", ConversionBudget.unlimited());

        int index =
                page.text().offsetByCodePoints(0, page.anchors().offsetOf("x").orElseThrow());
        assertThat(page.text().substring(index).lines().findFirst()).contains(line);
    }
}
