package io.fetchcache.convert.html.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownWriterTest {

    static String markdown(String html) {
        return MarkdownWriter.write(Jsoup.parse(html, "https://user:secret@site.test/docs/v2/"));
    }

    static void assertWrites(String html, String expected) {
        assertThat(markdown(html)).isEqualTo(expected.stripTrailing());
    }

    @Nested
    class Text {
        @ParameterizedTest
        @ValueSource(
                strings = {
                    "max_size and a_b_c",
                    "2 * 3 * 4",
                    "price* applies",
                    "a < b > c & d",
                    "C:\\Users\\me",
                    "see [1] and [2]",
                    "#hashtag",
                    "-5 degrees",
                    "1.5 litres",
                    "AT&T | ~5 km!",
                    "_private"
                })
        void isNotEscapedWhereNoParserCouldMisreadIt(String text) {
            assertThat(MarkdownWriter.write(new Element("p").text(text))).isEqualTo(text);
        }

        @ParameterizedTest
        @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
                "# one" => \\# one
                1986. A year => 1986\\. A year
                - dash => \\- dash
                *a* => \\*a\\*
                a __init__ => a \\_\\_init__
                List<T> => List\\<T>
                &amp; => \\&amp;
                [a](b) => [a\\](b)
                """)
        void isEscapedWhereItWouldBeMarkup(String text, String expected) {
            assertThat(MarkdownWriter.write(new Element("p").text(text))).isEqualTo(expected);
        }

        @ParameterizedTest
        @CsvSource(delimiterString = " => ", textBlock = """
                a<b> bold </b>word => a **bold** word
                <b>one</b><strong> two</strong> => **one** **two**
                <b>on</b><b>e</b> <i></i> => **one**
                <b>Note:</b>text => Note:text
                <s>10</s>8 => ~~10~~8
                10<sup>3</sup> m => 10^3 m
                10<sup>-3</sup> => 10^-3
                2<sup>3</sup>4 => 2^{3}4
                2<sup>3</sup>.5 => 2^{3}.5
                2<sup>n+1</sup> => 2^{n+1}
                2<sup>2<sup>n</sup></sup> => 2^{2^n}
                101<sub>2</sub> and H<sub>2</sub>O => 101_2 and H_{2}O
                <code>2<sup>31</sup></code> => `2^31`
                1<sup>st</sup> in 1990<sup><a href="#n">[4]</a></sup> => 1st in 1990[4]
                set <code>max_size</code> or <code>a`b</code> => set `max_size` or ``a`b``
                <span class=whole>19</span><span class=cents>99</span> => 19 99
                <span class=c1>in 20</span><span class=c12>24</span> => in 2024
                1<sup>1</sup>⁄<sub>2</sub> or <sup>3</sup>/<sub>16</sub> inch => 1 1⁄2 or 3/16 inch
                <span role=cell>free</span><span role=cell>none</span> => free none
                <a href="git://site.test/tides.git">source</a> => [source](git://site.test/tides.git)
                <span class=k>Colour</span><span class=v>Red</span> => Colour Red
                <span class=cap>O</span><span class=rest>nce in <span>20</span><span>24</span></span> => Once in 2024
                a<i><code>b</code></i><code>c</code> => a`bc`
                hy&shy;phen&nbsp;&nbsp;ated => hyphen ated
                """)
        void keepsItsMeaningInsideSpans(String html, String expected) {
            assertWrites(html, expected);
        }

        @ParameterizedTest
        @ValueSource(
                strings = {"style='white-space: pre-wrap'", "style='white-space:pre-line'", "class=whitespace-pre-wrap"
                })
        void keepsTheLinesThatAStyleKeeps(String attribute) {
            assertWrites("<div " + attribute + ">12\n<i>34</i>\n\n56</div>7\n8", "12\n*34*\n\n56\n\n7 8");
        }

        @Test
        void breaksLinesAndParagraphs() {
            assertWrites("<b>a<br>b<br><br>c<p>d</p></b><script>e</script>", "**a\nb**\n\n**c**\n\n**d**");
        }
    }

    @Nested
    class Structure {
        @Test
        void keepsHeadingsAndNumberedItems() {
            assertWrites("""
                    <div><h2>Tides<a href="#tides">¶</a></h2></div><h3 class="header-link"><div>Neaps</div></h3><h4></h4>
                    <ol start="4"><li><p>Four</p><ul><li>a<li>b</ul></li><li><p>Five</p><p>More</p></li></ol>After
                    """, """
                    ## Tides

                    ### Neaps

                    4. Four

                       - a
                       - b
                    5. Five

                       More

                    After
                    """);
        }

        @Test
        void countsAsTheListSays() {
            assertWrites("<ul><li>x<ol start=3><li>a<li>b</ol></ul>", "- x\n\n  3. a\n  4. b");
            assertWrites("<ol reversed><li>b<li>a</ol>", "2. b\n1. a");
            assertWrites("<ol><li value=7>a<li>b</ol>", "7. a\n8. b");
            assertWrites("<ol type=a><li><p>x</p><li>y</ol>", "- a. x\n- b. y");
            assertWrites("<ul><li><input type=checkbox disabled checked>done</ul>", "- [x] done");
        }

        @Test
        void nestsASublistThatStandsBesideItsItem() {
            assertWrites("<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>", "- a\n  - b\n- c");
        }

        @Test
        void nestsQuotesAndCode() {
            assertWrites(
                    "<blockquote><p>a</p><blockquote>b</blockquote><pre>x\n\n y</pre></blockquote>c",
                    "> a\n>\n> > b\n>\n> ```\n> x\n>\n>  y\n> ```\n\nc");
        }

        @Test
        void setsTermsAboveTheirDefinitions() {
            assertWrites("<dl><dt>Ebb<dd>Out<dt>Flood<dd>In</dl>", "**Ebb**\nOut\n\n**Flood**\nIn");
        }
    }

    @Nested
    class Links {
        @ParameterizedTest
        @CsvSource(delimiterString = " => ", textBlock = """
                <a href="setup">a</a> => [a](https://site.test/docs/v2/setup)
                <a href="/a/../b c">a</a> => [a](https://site.test/b%20c)
                <a href="/x">a[0]</a> => [a\\[0\\]](https://site.test/x)
                <a href="//other.test/f(x">a</a> => [a](https://other.test/f%28x)
                <base href="/v3/"><a href="?q=1">a</a> => [a](https://site.test/v3/?q=1)
                <a href="https://b.test/a_b">https://b.test/a_b</a> => <https://b.test/a_b>
                <a href="mailto:a@b.test">a</a> => [a](mailto:a@b.test)
                <a href=" JavaScript:go()">a</a> <a href="data:text/html,x">b</a> <a href="#c">c</a> => a b c
                <img src="data:image/gif;base64,R0lG" data-src="map.png" alt="Map"> => ![Map](https://site.test/docs/v2/map.png)
                <img srcset="/s.png 1x, /l.png 2x" alt="Map"> => ![Map](https://site.test/s.png)
                <img data-src="/m" alt="M"><noscript><img src="/m" alt="M"></noscript> => ![M](https://site.test/m)
                <img src="/y" alt="Yes">a <img src="/y" alt="Yes">b => ![Yes](https://site.test/y) a Yes b
                <img src="/s" width="16" alt="Sold"><a href="mailto:a@b.test">a@b.test</a> => Sold a@b.test
                <img src="data:image/png;base64,AAAA" alt="Chart"> => Chart
                a<img src="/pixel" width="1"><img src="/flourish" alt=""> <img src="/smile" alt="🙂"> => a 🙂
                """)
        void areAbsoluteAndLeadSomewhere(String html, String expected) {
            assertWrites(html, expected);
        }

        @Test
        void aCardGivesItsAddressOnceInItsHeading() {
            assertWrites(
                    "<a href=/t><div>News</div><h3>Tides</h3><p>Why</p></a>",
                    "News\n\n### [Tides](https://site.test/t)\n\nWhy");
        }
    }

    @Nested
    class CodeBlocks {
        @Test
        void areKeptToTheCharacterInAFenceTheyCannotClose() {
            assertWrites(
                    "<pre><code class='language-py'><span>if</span> a_b &lt; <span>1</span>:<br>    x = '*'<br>```</code></pre>",
                    "````py\nif a_b < 1:\n    x = '*'\n```\n````");
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "<pre><span class=linenos>1</span>a\n<span class=linenos>2</span>  7</pre>",
                    "<pre class=line-numbers><code>a\n  <span class='token number'>7</span></code></pre>",
                    "<pre><div>a</div><div>  7</div><button>Copy</button></pre>",
                    "<pre><span class=line>a</span><span class=line>  7</span></pre>",
                    "<pre><span class=line>a</span>\n<span class=line>  7</span></pre>",
                    "<table><tr><td><pre>1\n2</pre></td><td><pre>a\n  7</pre></td></tr></table>",
                    "<table><tr> <td class=blob-num></td> <td class=blob-code>a</td></tr>\n"
                            + "<tr><td class=blob-num></td><td class=blob-code>  7</td></tr></table>",
                    "<code>a<br>&nbsp;&nbsp;7</code>"
                })
        void loseWhatTheHighlighterAdded(String html) {
            assertWrites(html, "```\na\n  7\n```");
        }

        @Test
        void takeTheirLanguageFromAWrapper() {
            assertWrites("<div class=highlight-rust><div class=highlight><pre>a</pre></div></div>", "```rust\na\n```");
        }
    }

    @Nested
    class Maths {
        @ParameterizedTest
        @ValueSource(
                strings = {
                    "<span class=katex><span class=katex-mathml><math><semantics><mrow><mi>a</mi></mrow>"
                            + "<annotation encoding='application/x-tex'>a_1^2</annotation></semantics></math></span>"
                            + "<span class=katex-html aria-hidden=true>a12</span></span>",
                    "<script type='math/tex'>a_1^2</script>",
                    "<span class=MathJax_Preview>a12</span><span class=MathJax>a12</span><script type='math/tex'>a_1^2</script>",
                    "<math><msubsup><mi>a</mi><mn>1</mn><mn>2</mn></msubsup></math>",
                    "<mjx-container><mjx-math>a12</mjx-math><mjx-assistive-mml><math alttext='a_1^2'></math>"
                            + "</mjx-assistive-mml></mjx-container>",
                    "<span class=mwe-math-element><math alttext='{\\displaystyle a_1^2}'></math><img src=/a alt=a></span>",
                    "\\(a_1^2\\)",
                    "<span class=math-container>$a_1^2$</span>",
                    "<span class='math inline'>\\(a_1^2\\)</span>"
                })
        void appearsOnceAsTex(String formula) {
            assertWrites("Let " + formula + " be", "Let $a_1^2$ be");
        }

        @Test
        void thatWaitsForATypesetterIsNotEscaped() {
            assertWrites("If $\\{a*b*c\\} \\in S$, pay $5 *or* $6", "If $\\{a*b*c\\} \\in S$, pay $5 \\*or\\* $6");
        }

        @Test
        void holdsNoCommentAndNoMarkup() {
            assertWrites("<p><script type='math/tex'>a<b % why\n>[c](d)</script>", "$a< b >[c] (d)$");
        }

        @Test
        void standsAloneWhenDisplayed() {
            assertWrites(
                    "So<math display=block><mfrac><mn>1</mn><msqrt><mn>10</mn></msqrt></mfrac></math>holds",
                    "So\n\n$$\\frac{1}{\\sqrt{10}}$$\n\nholds");
        }
    }

    @Nested
    class Tables {
        @Test
        void keepEveryValueUnderItsHeading() {
            assertWrites("""
                    <table><caption>Modes</caption>
                    <tr><th rowspan=2>Port<th colspan=2>State
                    <tr><th>Day<th>Night
                    <tr><td rowspan=2>A<td>on|off<td><p>one</p><p>two</p>
                    <tr><td colspan=2><code>a|b</code>
                    </table>""", """
                    Modes

                    | Port | State / Day | State / Night |
                    |---|---|---|
                    | A | on\\|off | one<br>two |
                    | A | `a\\|b` | `a\\|b` |
                    """);
        }

        @Test
        void marksInACellsParagraphsDoNotPair() {
            assertWrites(
                    "<table><tr><th>a<th>b<tr><td>*x<p>y*<td>2</table>", "| a | b |\n|---|---|\n| \\*x<br>y* | 2 |");
        }

        @Test
        void inventNoHeadings() {
            assertWrites(
                    "<table><tr><td>a<td><td>1<tr><td>b<td><td>2</table>", "| | |\n|---|---|\n| a | 1 |\n| b | 2 |");
        }

        @Test
        void thatLayOutAPageBecomeBlocks() {
            assertWrites(
                    "<table><tr><td>Menu<td><h1>Title</h1><table><tr><th>a<th>b<tr><td>1<td>2</table><tr><td>End</table>",
                    "Menu\n\n# Title\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\nEnd");
        }

        @Test
        void boundAbsurdSpans() {
            assertWrites(
                    "<table><tr><th>a<th>b<tr><td rowspan=999999999999>1<td colspan=999999999999>2<tr><td>3</table>",
                    "| a | b |\n|---|---|\n| 1 | 2 |\n| 1 | 3 |");
        }
    }
}
