package io.fetchcache.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.EngineOptions;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Format;
import io.fetchcache.domain.Option;
import io.fetchcache.domain.OptionType;
import io.fetchcache.domain.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FetchArgumentsTest {
    private static final Option<Integer> EXPAND = Option.rendering("expand", OptionType.wholeNumber(0, 40), "");
    private static final ArgumentReader READER = readerOf(
            EXPAND,
            Option.rendering("limit", OptionType.atLeast(1), "").unlisted(),
            Option.rendering("sort", OptionType.oneOf(String.class, List.of("top", "new")), ""));

    private static ArgumentReader readerOf(Option<?>... declared) {
        return ArgumentReader.of(new Capabilities(List.of(), List.of(declared)));
    }

    @Test
    void anUnlistedArgumentIsStillRead() {
        assertThat(READER.listed())
                .extracting(Option::name)
                .contains("url", "sort")
                .doesNotContain("limit");
        assertThat(read("limit", 5).request().options()).hasToString("{limit=5}");
    }

    @Test
    void enginesMayShareAnOptionButNotAName() {
        assertThat(readerOf(EXPAND, EXPAND).all()).containsOnlyOnce(EXPAND);
        assertThatThrownBy(() -> readerOf(Option.rendering("max_chars", OptionType.flag(), "")))
                .hasMessage("two options are named max_chars");
    }

    @Test
    void numbersAreReadHoweverAClientSpellsThem() {
        for (Object spelling : List.of(2000, 2000L, 2000.0, "2000", " 2000 ", "2000.0", "2e3")) {
            assertThat(read("max_chars", spelling).selection().window()).isEqualTo(new Window(0, 2000));
        }
    }

    @Test
    void nullAndBlankMeanAbsent() {
        assertThat(read("sort", null).request().options()).isEqualTo(EngineOptions.NONE);
        assertThat(read("expand", "").request().options()).isEqualTo(EngineOptions.NONE);
    }

    @Test
    void zeroMeansAbsentOnlyWhereItCouldMeanNothingElse() {
        assertThat(read("limit", 0).request().options()).isEqualTo(EngineOptions.NONE);
        assertThat(read("expand", 0).request().options().get(EXPAND)).contains(0);
    }

    @Test
    void flagsAndChoicesAreReadInAnyCase() {
        assertThat(read("no_cache", "True").request().options().isOn(Option.NO_CACHE))
                .isTrue();
        assertThat(read("format", "TOON").request().options().get(Option.FORMAT))
                .contains(Format.TOON);
    }

    @Test
    void tooMuchMeansTheMost() {
        assertThat(read("expand", 99).request().options().get(EXPAND)).contains(40);
        assertThat(read("max_chars", 1e12).selection().window().maxChars()).isEqualTo(Window.MAX_SIZE);
    }

    @ParameterizedTest
    @CsvSource({
        "max_chars, lots",
        "start_char, -1",
        "expand, 1.5",
        "limit, -1",
        "raw, perhaps",
        "sort, best",
        "url, ' '"
    })
    void anUnreadableArgumentIsNamed(String name, String value) {
        assertThatThrownBy(() -> read(name, value))
                .isInstanceOf(FetchException.class)
                .hasMessageContaining("'" + name + "'");
    }

    private static FetchArguments read(String name, Object value) {
        Map<String, Object> arguments = new HashMap<>(Map.of("url", "https://a.example/"));
        arguments.put(name, value);
        return READER.read(arguments);
    }
}
