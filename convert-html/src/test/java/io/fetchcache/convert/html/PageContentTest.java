package io.fetchcache.convert.html;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Markup whose meaning lies in a style, a script or an attribute. In the expected Markdown, ↵ is a line break. */
class PageContentTest {
    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            <p><span style='text-decoration:line-through'>£9</span> £7          ¦ ~~£9~~ £7
            <style>.a{text-decoration:red line-through}</style><p><b class=a>£9</b> £7 ¦ **~~£9~~** £7
            <p class=price-compare><span class=old-price>£9</span> £7           ¦ ~~£9~~ £7
            <p>900 m<span style=vertical-align:super>2</span> of quay           ¦ 900 m^2 of quay
            <p>A <span>dam<span role=tooltip hidden>A dry wall</span></span> stands ¦ A dam (A dry wall) stands
            <p>A <span class=tooltip>dam<span class=tooltiptext>Dry</span></span>. ¦ A dam (Dry).
            <p>A <span class=has-tooltip>dam<span class=tooltip>Dry</span></span>. ¦ A dam (Dry).
            <p>A <span class=group>dam<span class='absolute opacity-0 group-hover:opacity-100'>Dry</span></span>. ¦ A dam (Dry).
            <style>.t span{display:none}.t:hover span{display:block}</style><p>A <span class=t>dam<span>Dry</span></span>. ¦ A dam (Dry).
            <p><span class=sr-only>$7.50</span><span aria-hidden=true>$7<sup>50</sup></span> ¦ $7.50
            <p><span>Quay</span><span aria-hidden=true>Quay</span> news         ¦ Quay news
            <p><img src=/a alt=Portrait>Ebb<p><img src=/a alt=Portrait>Flood     ¦ ![Portrait](https://site.test/a) Ebb↵↵Flood
            <p>Go<i class=material-icons>arrow_forward</i>                      ¦ Go
            <p>Shut<span class=sidenote>In 1974.</span> now                     ¦ Shut (In 1974.) now
            <a href=/cdn-cgi/l/email-protection#0160413263>Write</a>            ¦ [Write](mailto:a@3b)
            <p>Shut.<sup title='A diver saw it in 1998.'>1</sup> Since          ¦ Shut. (Note: A diver saw it in 1998.) Since
            <p>Run <a href=/cdn-cgi/l/email-protection data-cfemail=0160413263>[email protected]</a> ¦ Run a@3b
            <iframe src=//video.test/1 title=Piles></iframe>                    ¦ [Embedded: Piles](https://video.test/1)
            <script src=https://gist.github.com/a/b1.js></script>               ¦ [Embedded: Gist](https://gist.github.com/a/b1)
            <video controls><source src=a.mp4>No video</video>                  ¦ [Video](https://site.test/news/a.mp4)
            <iframe src=/count height=0></iframe>                               ¦ §§
            <iframe srcdoc='<h2>Letter</h2><a href=b>Read</a>'></iframe>        ¦ §## Letter↵↵[Read](https://site.test/news/b)§
            <p>Use <code class=sql>ALTER↵  TABLE</code> now                     ¦ Use `ALTER TABLE` now
            <div><div class=table-header>a</div><div class=table-header>b</div><div>1</div><div>2</div></div> ¦ | a | b |↵|---|---|↵| 1 | 2 |
            <div role=table><p role=row><b role=columnheader>a</b><b role=columnheader>b</b><p role=row><b role=cell>1</b><b role=cell>2</b></div> ¦ | a | b |↵|---|---|↵| 1 | 2 |
            <p>See <a href=quay#piles>piles</a>, <a href='quay?p=2'>more</a>    ¦ See piles, [more](https://site.test/news/quay?p=2)
            """)
    void wordsReadAsInABrowser(String markup, String markdown) {
        assertThat(Articles.whole(markup.replace('↵', '\n'))).isEqualTo(markdown.replace('↵', '\n'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            <div style=white-space:pre>a:↵  b</div>                             ¦ a:↵  b
            <div class=code-block><div class=line>a:</div><div class=line>&nbsp; b</div></div> ¦ a:↵  b
            <div class=CodeMirror-code><pre>a:</pre><pre>  b</pre></div>        ¦ a:↵  b
            <div><code>a:↵  b</code></div>                                      ¦ a:↵  b
            <style>.c{white-space:pre;font-family:Menlo}</style><div class=c><div>a:</div><div>  b</div></div> ¦ a:↵  b
            <pre><span class='line diff remove'>a</span>↵<span class='line diff add'>b</span></pre> ¦ - a↵+ b
            <pre><div class='line del'><div>z</div></div><div class='line del'>-a</div><div class=line>b</div></pre>    ¦ - z↵-a↵b
            <pre><div class='blob-code blob-code-deletion'>a</div><div class='blob-code blob-code-addition'>b</div></pre> ¦ - a↵+ b
            <pre><del>a</del>↵f(<del>1</del><ins>2</ins>)</pre>                 ¦ - a↵f([-1-]{+2+})
            <pre>let <span><span class=twoslash-popup-container>a: 1</span>a</span> = 1</pre> ¦ let a = 1
            """)
    void codeStaysCode(String markup, String code) {
        assertThat(Articles.selected(markup.replace('↵', '\n'))).isEqualTo("```\n" + code.replace('↵', '\n') + "\n```");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            <dl><dt class=sig><b>sort</b>(<em>xs</em>, <em>*</em>)<a href=#s>¶</a></dl>  ¦ **`sort(xs, *)`**
            <dl><dt><code class=descname>f</code>()<a href=/f>[source]</a></dl> ¦ **`f()` [\\[source\\]](https://site.test/f)**
            <div class=member-signature><a href=/T>T</a>&nbsp;<b>get</b>()</div> ¦ `T get()`
            <h4 class=code-header>fn a&lt;T>()<div>where T: B</div></h4>        ¦ §#### `fn a<T>() where T: B`§
            <h4 class=code-header>a() <span>ⓘ<span role=tooltip>Lazy</span></span> where</h4> ¦ §#### `a() ⓘ` (Lazy) `where`§
            <p>See <span class='mw-geshi cpp'><a href=/v>v</a>&lt;T></span>      ¦ See `v<T>`
            <table><tr class=memitem:a><td>int<td><a href=/f>f</a>()</table>     ¦ `int f()`
            <div class=signature><i>Fair winds</i></div>                        ¦ *Fair winds*
            """)
    void signaturesReadAsCode(String markup, String markdown) {
        assertThat(Articles.whole(markup)).isEqualTo(markdown);
    }

    @Test
    void aListingInATextBoxIsCodeUnlessItIsHidden() {
        String boxes = "<textarea readonly>if (a &lt; b)\n    wait();</textarea>"
                + "<textarea style='display:none'>a hidden\ntemplate</textarea>"
                + "<textarea>&lt;h1>A template for republishing&lt;/h1>\n&lt;p>Text</textarea>";

        assertThat(Articles.selected(boxes))
                .contains("```\nif (a < b)\n    wait();\n```")
                .doesNotContain("template");
    }

    @Test
    void aTableOfNamesAndValuesSurvivesOneLongValue() {
        String table = "<table><tr><th>Size<td>2<tr><th>Notes<td>" + "dry ".repeat(300) + "<tr><th>Poles<td>3</table>";

        assertThat(Articles.whole(table)).contains("| Size | 2 |", "| Poles | 3 |");
    }

    @Test
    void aLinkThatOnlyCarriesCodeToAPlaygroundIsLeftOut() {
        String link = "<a href='https://play.test/?code=" + "let%20a%3B%0A".repeat(20) + "'>";

        assertThat(Articles.whole("<div>" + link + "Run</a></div><p>Or " + link + "try it</a>."))
                .isEqualTo("Or try it.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<ul role=tablist><li role=tab>Mac<li role=tab>Linux</ul><div><div role=tabpanel>%s</div><div role=tabpanel hidden>%s</div></div>",
                "<ul class=nav-tabs><li><a href=#m>Mac</a><li><a href=#l>Linux</a></ul><div id=m>%s</div><div id=l style=display:none>%s</div>",
                "<div><div class=tab-list><div>Mac</div><div>Linux</div></div><div class=tab-panel>%s</div><div class=tab-panel hidden>%s</div></div>",
                "<div class=tabbed-set><div class=tabbed-labels><label>Mac</label><label>Linux</label></div><div><div>%s</div><div>%s</div></div></div>"
            })
    void eachPanelStandsUnderItsLabel(String tabs) {
        assertThat(Articles.selected(tabs.formatted("<p>Install it with brew.</p>", "<p>Install it with apt.</p>")))
                .isEqualTo("**Mac**\n\nInstall it with brew.\n\n**Linux**\n\nInstall it with apt.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            <link rel=next href=quay/2/>                                        ¦ https://site.test/news/quay/2/
            <link rel=next href=quay-2>                                         ¦ https://site.test/news/quay-2
            <nav class=pagination><a href='?page=2'>Next »</a></nav>            ¦ https://site.test/news/quay?page=2
            <link rel=next href=/news/school>                                   ¦
            """)
    void aPagedArticleNamesItsNextPage(String markup, String address) {
        assertThat(Articles.selected(markup)).isEqualTo(address == null ? "" : "[Next page](" + address + ")");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            §§             ¦ "Product","offers":{"price":1250,"priceCurrency":"GBP","availability":"https://schema.org/SoldOut"} ¦ Price: 1250 GBP↵↵Availability: sold out
            <p>Now £1,250. ¦ "Product","offers":{"price":"1250.00","availability":"InStock"} ¦ Now £1,250.
            §§             ¦ "Recipe","recipeIngredient":["2 cod"],"recipeInstructions":[{"text":"Bake."}] ¦ §## Ingredients↵↵- 2 cod↵↵## Steps↵↵1. Bake.§
            §§             ¦ "MusicEvent","startDate":"2026-05-01T19:00","location":{"name":"Shed 4"} ¦ Starts: 2026-05-01T19:00↵↵Place: Shed 4
            """)
    void factsThatOnlyLinkedDataHoldsAreAdded(String markup, String thing, String markdown) {
        assertThat(Articles.whole(markup + "<script type=application/ld+json>{\"@type\":" + thing + "}</script>"))
                .isEqualTo(markdown.replace('↵', '\n'));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            <script type=application/json>{"props":{"post":{"body":"<p>%s</p><p>%s</p>"}}}</script> ¦ true
            <script>window.__STATE__ = {"content":"%s\\n%s"};</script>                              ¦ true
            <script type=application/json>{"other":{"body":"<p>Elsewhere: %s</p><p>%s</p>"}}</script> ¦ false
            <script type=application/ld+json>{"@type":"Article","isAccessibleForFree":false,"articleBody":"%s\\n%s"}</script> ¦ false
            """)
    void textThatContinuesInAScriptIsAdded(String script, boolean added) {
        String rest = "Traders have asked for a cut in rent. ".repeat(8).strip();

        assertThat(Articles.selected(script.formatted(Articles.BEFORE, rest))).isEqualTo(added ? rest : "");
    }
}
