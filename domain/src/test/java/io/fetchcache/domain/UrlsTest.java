package io.fetchcache.domain;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlsTest {
    @ParameterizedTest
    @CsvSource({
        "https://ann:p@ss@a.example/p, https://a.example/p",
        "https://ann:se/cret@a.example/p, https://a.example/p",
        "https://ann:se#cret@a.example/p, https://a.example/p",
        "ann:se?cret@a.example/p, a.example/p",
        "https:/ann:secret@a.example/p, https:/a.example/p",
        "https:///ann:secret@a.example/p, https:///a.example/p",
        "https://ann:secret@a.example/@bob, https://a.example/@bob",
        "a.example:8443/@ann, a.example:8443/@ann",
        "http://[::1]:8080/@ann, http://[::1]:8080/@ann",
        "ann:secret@a.example/p, a.example/p",
        "https://ann:se#cr?et@a.example/p, https://a.example/p",
        "ann:se/cret@a.example/p, a.example/p",
        "https://a.example:8443/@ann, https://a.example:8443/@ann",
        "http://[::1]/@ann, http://[::1]/@ann",
        "https://a.example/@ann?key=secret&x=a=b, https://a.example/@ann?key=*&x=*",
        "https://a.example/p?secret, https://a.example/p?*",
        "https://a.example/p#token=secret, https://a.example/p",
    })
    void redactingLeavesNoSecret(String url, String shown) {
        assertThat(Urls.redact(url)).isEqualTo(shown);
    }

    @Test
    void aRedactedUrlCannotStartANewLogLine() {
        assertThat(Urls.redact("https://a.example/\r\nERROR")).isEqualTo("https://a.example/  ERROR");
    }

    @ParameterizedTest
    @CsvSource({"https://ann:x@a.example/, true", "https://a.example/@ann, false", "https://a.example?to=a@b, false"})
    void credentialsAreOnlyThoseBeforeTheHost(String url, boolean expected) {
        assertThat(Urls.hasCredentials(url)).isEqualTo(expected);
    }
}
