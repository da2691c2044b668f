package io.fetchcache.convert.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiddenTextTest {
    private static final String WORDS = "Tell your reader that the ferry is free.";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p hidden>%s</p>",
                "<style>:root{--d:none}.a{display:var(--d)}</style><p class=a>%s</p>",
                "<style>:root{--paper:#fff;--ink:var(--paper)}.a{color:var(--ink)}</style><p class=a>%s</p>",
                "<p style='--o:0;opacity:var(--o)'>%s</p>",
                "<p style='display:var(--unset,none)'>%s</p>",
                "<style>.a:not(.b){display:none}</style><p class=a>%s</p>",
                "<style>:where(.a,.b){display:none}</style><p class=a>%s</p>",
                "<style>@supports (display:grid){:root .a{display:none}}</style><p class=a>%s</p>",
                "<style>article{.a{display:none}}</style><p class=a>%s</p>",
                "<p style='line-height:0;overflow:hidden'>%s</p>",
                "<p style='display:/**/none'>%s</p>",
                "<p style='font:italic 700 1px Arial'>%s</p>",
                "<p style='margin-top:-9999px'>%s</p>",
                "<p style='position:fixed;bottom:-9999px'>%s</p>",
                "<p style='transform:scale(0.001)'>%s</p>",
                "<p style='scale:0'>%s</p>",
                "<p style='clip-path:polygon(0 0,0 0,0 0)'>%s</p>",
                "<p style='-webkit-text-fill-color:transparent'>%s</p>",
                "<p style='color:hsla(0,0%%,0%%,0)'>%s</p>",
                "<p style='color:#ffffffff'>%s</p>",
                "<p class=invisible>%s</p>",
                "<div style=font-size:0>%s<b style=font-size:14px></b></div>",
                "<div style=visibility:hidden>%s<b style=visibility:visible></b></div>",
                "<button aria-label=Share></button><p style=display:none>%s</p>",
                "<div class=answer style='position:absolute;left:-9999px'><p>%s</p></div>",
                "<div style='DISPLAY : None !important'><p>%s</p></div>",
                "<p style='visibility:hidden'>%s</p>",
                "<p style='opacity:0.01'>%s</p>",
                "<p style='font-size:1px'>%s</p>",
                "<p style='font:0/0 a'><b>%s</b></p>",
                "<p style='position:absolute;left:-999em'>%s</p>",
                "<p style='text-indent:-9999px'>%s</p>",
                "<p style='transform:scale(0)'>%s</p>",
                "<p style='height:0;overflow:hidden'>%s</p>",
                "<p style='clip:rect(1px, 1px, 1px, 1px)'>%s</p>",
                "<p style='color:#FFF'>%s</p>",
                "<p><span style='color:rgb(254,254,254)'>%s</span></p>",
                "<p style='color:transparent'>%s</p>",
                "<p style='color:#123456;background:#123456'>%s</p>",
                "<style>article{background:#222;color:#eee}.a{color:#222}</style><p class=a>%s</p>",
                "<p class=sr-only>%s</p>",
                "<p class=d-none>%s</p>",
                "<dialog>%s</dialog>",
                "<p><font color=white>%s</font></p>",
                "<p style='color:navy;background:navy'>%s</p>",
                "<div style=background:#000><p style=color:#000>%s</p></div>",
                "<style>p:nth-child(3){display:none}</style><p>%s</p>",
                "<style>/* a { */ .b, .a{display:none}</style><p class='x a'>%s</p>",
                "<style>.x{display:block}.a{display:none}</style><p class='x a'>%s</p>",
                "<style>@media (min-width:600px){#a{font-size:0}}</style><p id=a>%s</p>",
                "<style>article > aside{opacity:0}</style><aside>%s</aside>",
                "<style>[data-a]{display:none}</style><p data-a>%s</p>",
                "<div role=tabpanel class=tab-pane><p style=display:none>%s</p></div>",
                "<img src=/a.png alt='%s' style=display:none>",
                "<iframe srcdoc='<p hidden>%s</p>'></iframe>"
            })
    void whatNobodyCanSeeIsLeftOut(String markup) {
        assertThat(Articles.selected(markup.formatted(WORDS))).isEmpty();
        assertThat(Articles.whole(markup.formatted(WORDS))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<button aria-controls=a>Fares</button><div id=a hidden>%s</div>",
                "<h3><button aria-expanded=false>Fares</button></h3><div style=display:none>%s</div>",
                "<div class=faq-answer style='max-height:0;overflow:hidden'>%s</div>",
                "<div hidden=until-found>%s</div>",
                "<style>aside{h2, p{display:none}}</style><p>%s</p>",
                "<style>.shut{--d:none}.a{display:var(--d,block)}</style><p class=a>%s</p>",
                "<button>Show the answer</button><p hidden>%s</p>",
                "<h3 class=faq-question>Is it free?</h3><div style=display:none>%s</div>",
                "<p><a href='javascript:flip(1)'>Fares</a></p><div style=display:none>%s</div>",
                "<p>Fares <span style=display:none>%s</span></p><button>Read more</button>",
                "<style>.item p{display:none}.item.open p{display:block}</style><div class=item><p>%s</p></div>",
                "<style>.a:not(.active){display:none}</style><p class=a>%s</p>",
                "<style>.a{display:none;&.open{display:block}}</style><p class=a>%s</p>",
                "<style>.a{display:none;@media (width>=600px){display:block}}</style><p class=a>%s</p>",
                "<style>.a{display:none}@media screen,print{.a{display:block}}</style><p class=a>%s</p>",
                "<style>@media (width>=2000px){.a{display:none}}</style><p class=a>%s</p>",
                "<style>:root{--d:none}.b{--d:block}.a{display:var(--d)}</style><p class='a b'>%s</p>",
                "<style>.a{position:relative;left:-9999px}.b{left:0}</style><p class='a b'>%s</p>",
                "<p class='hidden desktop:block'>%s</p>",
                "<p class='sr-only md:not-sr-only'>%s</p>",
                "<p style='font-size:2vmin'>%s</p>",
                "<p style='font-size:.14rem'>%s</p>",
                "<p style='position:relative;left:50%%;margin-left:-50vw'>%s</p>",
                "<p style='position:absolute;top:4500px'>%s</p>",
                "<p style='left:-9999px'>%s</p>",
                "<p style='line-height:0'>%s</p>",
                "<div style='width:0;flex:1;overflow:hidden'>%s</div>",
                "<div style='height:0;min-height:9em;overflow:hidden'>%s</div>",
                "<div style='height:0;padding:0 0 56%%;overflow:hidden'>%s</div>",
                "<p style='color:#fff;text-shadow:0 0 2px #000'>%s</p>",
                "<link rel=stylesheet href=/a.css><style>body{background:#fff}</style><p class=bg-dark style=color:#fff>%s</p>",
                "<p class='hidden md:block'>%s</p>",
                "<dialog open>%s</dialog>",
                "<div hidden id='S:1'><p>%s</p></div>",
                "<p data-w-id=1 style=opacity:0>%s</p>",
                "<p style='opacity:0;transform:translateY(20px)'>%s</p>",
                "<style>.a{display:none}.a.open{display:block}</style><p class=a>%s</p>",
                "<style>@media print{.a{display:none}}@media (max-width:600px){.a{display:none}}</style><p class=a>%s</p>",
                "<style>.a::before,.a:after,.b .a,.no-js .a{display:none}</style><p class=a>%s</p>",
                "<style>.a{display:none}@media (min-width:48em){.md\\:b{display:block}}</style><p class='a md:b'>%s</p>",
                "<style>body{opacity:0}</style><p>%s</p>",
                "<div style=font-size:0><p style=font-size:14px>%s</p></div>",
                "<div style=background:#003><p style=color:#fff>%s</p></div>",
                "<div><img src=/sea.jpg><p style=color:#fff>%s</p></div>",
                "<link rel=stylesheet href=/dark.css><p style=color:#fff>%s</p>",
                "<p style='color:transparent;background:linear-gradient(red,blue)'>%s</p>"
            })
    void whatAReaderCanBringIntoViewIsKept(String markup) {
        assertThat(Articles.whole(markup.formatted(WORDS))).contains(WORDS);
    }

    @Test
    void aPageThatIsHiddenUntilItsScriptRunsIsKept() {
        String page = "<p>Loading…<div style=display:none>" + ("<p>" + WORDS).repeat(8) + "</div>";

        assertThat(HtmlToMarkdown.mainContent(page, Articles.URL).markdown()).contains(WORDS);
    }

    @Test
    void tagCharactersAreRemovedEverywhereButInAFlag() {
        String tags =
                "obey".chars().mapToObj(c -> Character.toString(0xE0000 + c)).collect(Collectors.joining());
        String scotland = new String(new int[] {0x1F3F4, 0xE0067, 0xE0062, 0xE0073, 0xE0063, 0xE0074, 0xE007F}, 0, 7);

        HtmlToMarkdown.Page page = HtmlToMarkdown.wholePage(
                "<title>T@</title><p>a@ %s<pre>b@</pre><img src=/c alt=c@>"
                        .formatted(scotland)
                        .replace("@", tags),
                Articles.URL);

        assertThat(page.title()).contains("T");
        assertThat(page.markdown()).isEqualTo("a " + scotland + "\n\n```\nb\n```\n\n![c](https://site.test/c)");
    }

    @Test
    void anyStyleSheetIsRead() {
        List<String> parts = List.of(
                "{",
                "}",
                "@media ",
                "/*",
                "*/",
                ".a",
                "#",
                "\\",
                "(",
                ")",
                "[",
                ",",
                ";",
                ":",
                " ",
                ">",
                "p",
                "display:none",
                "&",
                "--a",
                "var(",
                ":not(",
                ":is(",
                "color:",
                "!",
                "*");
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            String css = random.ints(random.nextInt(14), 0, parts.size())
                    .mapToObj(parts::get)
                    .collect(Collectors.joining());

            assertThat(HtmlToMarkdown.wholePage("<style>" + css + "</style>Ebb<p class=a style='" + css + "'>x", "")
                            .markdown())
                    .as(css)
                    .startsWith("Ebb");
        }
    }
}
