package io.fetchcache.engine.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Fragments;
import io.fetchcache.domain.Reason;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UrlParserTest {

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            example.com/a => https://example.com/a
            example.com:8443/a => https://example.com:8443/a
            //example.com => https://example.com/
            example.com/go?to=http://b.example/ => https://example.com/go?to=http://b.example/
            ~  <`HTTP://Example.COM:80/A`>\u00a0~ => http://example.com/A
            "https://example.com/a_(b)" => https://example.com/a_(b)
            [the docs](https://example.com/a_(b)) => https://example.com/a_(b)
            http://h.example/menu du jour/Zürich?t=a|b&f[x]=1&off=5% => http://h.example/menu%20du%20jour/Z%C3%BCrich?t=a|b&f[x]=1&off=5%
            http://h.example/caf%C3%A9?q=a+b%2Bc&a=%7e => http://h.example/caf%C3%A9?q=a+b%2Bc&a=%7e
            http://team_wiki.example.com => http://team_wiki.example.com/
            http://bücher.example/ => http://xn--bcher-kva.example/
            http://h.example/?z=%2f&utm_source=x&gclid=1&a&UTM_id=2&fbclid&gclidx=3 => http://h.example/?z=%2f&a&gclidx=3
            http://h.example/?utm_source=x#top => http://h.example/
            http://h.example/#/route => http://h.example/
            http://0x7f.1/ => http://127.0.0.1/
            http://0177.0.0.1./ => http://127.0.0.1/
            http://2130706433/ => http://127.0.0.1/
            http://1password.example/ => http://1password.example/
            [::1]:8080/a => https://[::1]:8080/a
            """)
    void readsWhatWasMeantAndThenLeavesItAlone(String typed, String meant) {
        assertThat(UrlParser.canonical(typed, Fragments.IGNORED)).isEqualTo(meant);
        assertThat(UrlParser.canonical(meant, Fragments.IGNORED)).isEqualTo(meant);
    }

    @Test
    void keepsRoutesWholeForARenderer() {
        assertThat(UrlParser.canonical("h.example/?utm_id=1#/a?utm_id=2", Fragments.ROUTES))
                .isEqualTo("https://h.example/#/a?utm_id=2");
        assertThat(UrlParser.canonical("h.example/#top", Fragments.ROUTES)).isEqualTo("https://h.example/");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "the pricing page",
                "pricing",
                "",
                "<>",
                "/docs/a.html",
                "me@example.com",
                "mailto:me@example.com",
                "javascript:alert(1)",
                "http://",
                "see example.com"
            })
    void refusesWhatIsNotAUrl(String typed) {
        assertThatThrownBy(() -> UrlParser.parse(typed))
                .isInstanceOf(FetchException.class)
                .hasMessageContaining("is not a URL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"file:///notes.txt", "ftp://me:secret@example.com/a?key=secret"})
    void refusesOtherSchemesWithoutRepeatingSecrets(String typed) {
        assertThatThrownBy(() -> UrlParser.parse(typed))
                .hasMessageContaining("Only http and https")
                .hasMessageNotContaining("secret");
    }

    @Test
    void refusesAnOverlongUrl() {
        assertThatThrownBy(() -> UrlParser.parse("h.example/" + "a".repeat(UrlParser.MAX_LENGTH)))
                .hasMessageContaining("the limit is 16384");
    }

    @Test
    void anyTextIsRefusedOrHasAStableSpelling() {
        String[] pieces = {
            "http://",
            "h.example",
            "/",
            "?",
            "&",
            "#",
            "utm_a=1",
            "%",
            "%2e",
            " ",
            "ü",
            "[",
            "](",
            ")",
            "<",
            ">",
            ":",
            "@",
            "0x7f",
            ".",
            "\\",
            "'"
        };
        Random random = new Random(1);
        int accepted = 0;
        for (int i = 0; i < 20_000; i++) {
            String typed = random.ints(1 + random.nextInt(8), 0, pieces.length)
                    .mapToObj(n -> pieces[n])
                    .collect(Collectors.joining());
            String once;
            try {
                once = UrlParser.canonical(typed, Fragments.ROUTES);
            } catch (FetchException refused) {
                continue;
            }
            accepted++;
            assertThat(UrlParser.canonical(once, Fragments.ROUTES)).as(typed).isEqualTo(once);
        }
        assertThat(accepted).isGreaterThan(500);
    }

    @Test
    void anyTextIsRefusedAsInvalidOrReadAsAUrlThatIsThenLeftAlone() {
        String[] pieces = "http: https:// / \\ a.example 0x7f.1 [::1] : 443 @ ? & utm_a = # ! % %2e .. ü < > ( ) [ ]"
                .split(" ", -1);
        Random random = new Random(1);
        int read = 0;
        for (int i = 0; i < 5000; i++) {
            String typed = (i % 2 == 0 ? "http://a.example" : "")
                    + random.ints(random.nextInt(8), 0, pieces.length)
                            .mapToObj(n -> pieces[n])
                            .collect(Collectors.joining());
            String url;
            try {
                url = UrlParser.canonical(typed, Fragments.ROUTES);
            } catch (FetchException refusal) {
                assertThat(refusal.reason()).as(typed).isEqualTo(Reason.INVALID_REQUEST);
                continue;
            }
            assertThat(UrlParser.canonical(url, Fragments.ROUTES)).as(typed).isEqualTo(url);
            read++;
        }
        assertThat(read).isGreaterThan(500);
    }
}
