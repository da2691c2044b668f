package io.fetchcache.engine.page;

import static io.fetchcache.engine.page.Site.PROSE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BotWallDetectorTest {
    @AutoClose
    private static final Site SITE = new Site();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CAPTCHA   | <title>Just a moment...</title><script src=/c.js></script><p>Hold on.
            CAPTCHA   | <title>Just a moment...</title><noscript>Enable JavaScript and cookies to continue</noscript>
            CAPTCHA   | <title>Einen Augenblick</title><script>window._cf_chl_opt={}</script><p>Wird geprüft
            CAPTCHA   | <title>Shop</title><h1>Please verify you are a human</h1><div id=px-captcha></div>
            CAPTCHA   | <title>Are you a robot?</title><div class=g-recaptcha></div>
            CAPTCHA   | <title>Shop</title><iframe src=https://geo.captcha-delivery.com/c></iframe>
            BOT_BLOCK | <p>You've been blocked by network security.</p><p>To continue, log in or file a ticket.
            BOT_BLOCK | <title>Access Denied</title><p>You don't have permission.<p>Reference #18.2d351ab8.1557333295
            BOT_BLOCK | <title>Before you continue to Maps</title><p>We use cookies and data.<button>Accept all</button>
            BOT_BLOCK | <p>Request blocked. We can't connect to the server for this app.
            BOT_BLOCK | <p>You must accept our use of cookies to read this.
            CAPTCHA   | <p>Please solve the challenge below.<textarea name=g-recaptcha-response></textarea>
            BOT_BLOCK | <title>News</title><p>Please accept cookies to continue.<button>OK</button>
            """)
    void aWallIsNamedWhateverItsStatus(Reason expected, String html) {
        for (int status : new int[] {200, 403, 503}) {
            assertThat(SITE.failure(Answer.html(html).withStatus(status)).reason())
                    .as("on " + status)
                    .isEqualTo(expected);
        }
    }

    @Test
    void aHeaderCanAnnounceAChallenge() {
        Answer empty = Answer.status(202).withHeader("x-amzn-waf-action", "challenge");

        assertThat(SITE.failure(empty).reason()).isEqualTo(Reason.CAPTCHA);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            403 | HTTP_403   | <title>Access denied</title><p>This wiki is for members.
            403 | HTTP_403   | <title>Sign in</title><form><div class=g-recaptcha></div></form>
            403 | HTTP_403   | <title>Private</title><p>Members only<script src=/cdn-cgi/challenge-platform/m.js></script>
            503 | SITE_ERROR | <title>Maintenance</title><p>Back soon.
            404 | NOT_FOUND  | <title>Just a moment...</title><script></script>
            """)
    void anErrorPageKeepsTheMeaningOfItsStatus(int status, Reason expected, String html) {
        assertThat(SITE.failure(Answer.html(html).withStatus(status)).reason()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<p>The tide is out.",
                "<nav><a href=/>Home</a></nav><main>The tide is out.</main><footer>© Port</footer><script></script>",
                "<nav><a href=/t>The tide tables</a></nav><script></script>",
                "<p>Read about the tide. Solve the challenge on page 80 by Friday.",
                "<p>You must accept delivery before the tide turns.",
                "<p>Ticket 42, tide tables. Request blocked until May.",
                "<p>Ask about the tide.<form><textarea></textarea>Please verify you are human<div class=g-recaptcha>",
                "<p>Get the tide by mail.<form><input type=email>Please complete the captcha<div class=h-captcha>",
                "<script src=/stats.js></script><p>The tide is out.",
                "<div id=root></div><script src=/chat.js></script><p>The tide is out.",
                "<title>Loading</title><script></script><p>Loading takes place at high tide.",
                "<title>Just a moment</title><p>The tide waits for no one.",
                "<title>Captcha</title><script></script><p>A captcha is a test that tells people from programs, as a tide tells rock from sand.",
                "<title>Contact</title><script></script><p>Ask about the tide.<div class=g-recaptcha></div>",
                "<title>On captchas</title><script></script><p>A tide of sites asks you to verify you are human.",
                "<title>On walls</title><blockquote>Verify you are human</blockquote><code>_cf_chl_opt</code>" + PROSE,
                "<title>Tides</title><div>We use cookies.<button>Accept all</button></div>" + PROSE,
                "<script></script><noscript>You need to enable JavaScript to run this app.</noscript>" + PROSE
            })
    void aRealPageIsAPageHoweverShort(String html) {
        assertThat(SITE.text(Answer.html(html))).contains("tide");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<div id=root></div><script src=/app.js></script>",
                "<div id=root>Loading…</div><script src=/app.js></script>",
                "<p>Loading, please wait...",
                "<header><nav><a href=/>Home</a></nav></header><main></main><footer>© Port. All rights reserved.</footer><script></script>",
                "<div class=navbar><a href=/>Home</a></div><div id=app>Loading…</div><div id=footer>Ask us.</div><script></script>",
                "<iframe src=about:blank></iframe>",
                "<div id=app><p>読み込み中...</div><script src=/app.js></script>",
                "<div id=app>Загрузка…</div><script src=/app.js></script>",
                "<noscript><iframe src=/counter></iframe></noscript><div id=app></div><script></script>",
                "<title>Shop</title><h1>Shop</h1><div id=app></div><script src=/app.js></script>",
                "<noscript>We're sorry but it doesn't work without JavaScript enabled. Please enable it to continue."
                        + "</noscript><script src=/app.js></script>"
            })
    void aShellHasNoReadableContent(String html) {
        assertThat(SITE.failure(Answer.html(html)))
                .hasMessageContaining("no readable content")
                .satisfies(failure -> assertThat(failure.reason()).isEqualTo(Reason.THIN_CONTENT));
    }

    @ParameterizedTest
    @ValueSource(strings = {"<div hidden id='S:0'>%s</div>", "<noscript>%s</noscript>"})
    void anArticleBehindALoadingNoticeIsReadOnce(String wrapper) {
        String html = "<body><div id=root>Loading…</div>" + wrapper.formatted(PROSE) + "<script></script>";

        assertThat(SITE.text(Answer.html(html)))
                .containsOnlyOnce("The tide comes in")
                .contains("Neap tides");
    }
}
