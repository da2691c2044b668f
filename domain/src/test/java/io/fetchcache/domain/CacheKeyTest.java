package io.fetchcache.domain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CacheKeyTest {
    private static final String URL = "https://a.example/";

    @ParameterizedTest
    @CsvSource({
        "HTTPS://A.Example/p, https://a.example/p",
        "https://a.example:443/p, https://a.example/p",
        "http://[::1]:80, http://[::1]/",
        "https://a.example/p#part?b=1, https://a.example/p",
        "https://a.example/#/route, https://a.example/",
        "https://a.example?b=2&a=1&b=1, https://a.example/?a=1&b=2&b=1",
    })
    void spellingsOfOneResourceShareAKey(String one, String other) {
        assertThat(key(one)).isEqualTo(key(other));
        assertThat(key(one).hash()).isEqualTo(key(other).hash());
    }

    @ParameterizedTest
    @CsvSource({
        "https://a.example/P, https://a.example/p",
        "https://a.example/p/, https://a.example/p",
        "https://a.example/a%2Fb, https://a.example/a/b",
        "http://a.example/, https://a.example/",
        "https://a.example:80/, https://a.example/",
        "https://a.example/?b=1&b=2, https://a.example/?b=2&b=1",
        "https://a.example/?q=A, https://a.example/?q=a",
        "https://Ann@a.example/, https://ann@a.example/",
    })
    void differentResourcesNeverShareAKey(String one, String other) {
        assertThat(key(one).hash()).isNotEqualTo(key(other).hash());
    }

    @Test
    void routesAreResourcesWhenABrowserRenders() {
        assertThat(CacheKey.of("", Fragments.ROUTES, FetchRequest.of(URL + "#/a"))
                        .url())
                .isEqualTo(URL + "#/a");
        assertThat(CacheKey.of("", Fragments.ROUTES, FetchRequest.of(URL + "#a"))
                        .url())
                .isEqualTo(URL);
    }

    @Test
    void everyOptionIsKeyedButThoseThatSayHowToServe() throws IllegalAccessException {
        List<String> leftOut = new ArrayList<>();
        for (Field field : Option.class.getFields()) {
            if (field.get(null) instanceof Option<?> option
                    && key(withAnyValue(option)).equals(key(URL))) {
                leftOut.add(option.name());
            }
        }

        assertThat(leftOut).containsExactlyInAnyOrder("no_cache", "max_age", "version", "no_fallback");
    }

    @Test
    void anOptionDeclaredLaterIsKeyedWithNoOtherEdit() {
        Option<Boolean> later = Option.rendering("later", OptionType.flag(), "");

        assertThat(key(EngineOptions.NONE.with(later, true)).hash()).isNotEqualTo(key(URL).hash());
    }

    @Test
    void extrasAreKeyedAndCannotPassForOneAnother() {
        EngineOptions none = EngineOptions.NONE;

        assertThat(List.of(
                        key(none),
                        key(none.with(Option.RAW, true)),
                        key(none.withExtra("raw", "true")),
                        key(none.withExtra("a", "1").withExtra("b", "2")),
                        key(none.withExtra("a", "12:+b1:2"))))
                .extracting(CacheKey::hash)
                .doesNotHaveDuplicates();
    }

    @Test
    void theHashIsFixedBecauseStoredEntriesAreFoundByIt() {
        assertThat(key(EngineOptions.NONE.with(Option.RAW, true)).hash())
                .isEqualTo("47660016dc470a54c7fc8192284a75f7f97c0061b06e280b81711ec6c22b1646");
    }

    @ParameterizedTest
    @ValueSource(strings = {"the pricing page", "https://", "://a", "a.example/?to=https://b.example"})
    void whatIsNotAUrlHasNoKey(String text) {
        assertThatThrownBy(() -> key(text))
                .isInstanceOfSatisfying(
                        FetchException.class, e -> assertThat(e.code()).hasToString("invalid_request"));
    }

    private static <T> EngineOptions withAnyValue(Option<T> option) {
        return EngineOptions.NONE.with(
                option, option.read(option.type().choices().stream().findFirst().orElse("1")));
    }

    private static CacheKey key(String url) {
        return CacheKey.of("ns", Fragments.IGNORED, FetchRequest.of(url));
    }

    private static CacheKey key(EngineOptions options) {
        return CacheKey.of("ns", Fragments.IGNORED, FetchRequest.of(URL, options));
    }
}
