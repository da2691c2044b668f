package io.fetchcache.app.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fetchcache.app.sites.Sites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    private static final List<Setting<?>> ALL = Stream.concat(
                    SettingDefinitions.all().stream(),
                    Sites.BUILT_IN.stream().flatMap(site -> site.settings().settings().stream()))
            .toList();

    @Test
    void theManualHasExactlyTheDefinedSettings() throws IOException {
        List<String> expected = ALL.stream()
                .map(setting -> "| `" + setting.name() + "` | " + setting.type().name() + " | "
                        + (setting.defaultText().isEmpty() ? "" : "`" + setting.defaultText() + "` ") + "| "
                        + setting.meaning() + " |")
                .toList();

        assertThat(Files.readAllLines(Path.of("../docs/settings.md")))
                .filteredOn(line -> line.startsWith("| `OMNIFEED_"))
                .containsExactlyElementsOf(expected);
    }

    @Test
    void everyDefaultIsAValueOfItsType() {
        assertThat(ALL)
                .filteredOn(setting -> !setting.defaultText().isEmpty())
                .allSatisfy(setting -> assertThat(setting.type().reader().apply(setting.defaultText()))
                        .as(setting.name())
                        .isPresent());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "90s",
                " 90s ",
                "90s\r",
                "\"90s\"",
                "'90s'\r\n",
                "\" 1m30s \"",
                "1.5m",
                "1m 30s",
                "90 S",
                "90s\u00a0"
            })
    void readsValuesAsPeopleWriteThem(String text) {
        assertThat(read(SettingDefinitions.CACHE_TTL_PAGES, text)).isEqualTo(Duration.ofSeconds(90));
    }

    @ParameterizedTest
    @CsvSource({
        "0,PT0S",
        "1500ms,PT1.5S",
        "1h30m,PT1H30M",
        "250µs,PT0.00025S",
        "-5m,PT0S",
        "2d,PT48H",
        "99999999999h,PT87600H"
    })
    void readsGoDurations(String text, Duration expected) {
        assertThat(read(SettingDefinitions.CACHE_TTL_PAGES, text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"30", "m", "-", "1,5h", "5 minutes", "10m # pages"})
    void refusesADurationThatItWouldHaveToGuess(String text) {
        assertThatExceptionOfType(ConfigException.class)
                .isThrownBy(() -> read(SettingDefinitions.CACHE_TTL_PAGES, text))
                .withMessageContainingAll("OMNIFEED_CACHE_TTL_PAGES", text);
    }

    @ParameterizedTest
    @CsvSource({"1048576,1048576", "64MiB,67108864", "5 MB,5000000", "1Gi,1073741824", "-1,-1"})
    void readsSizes(String text, long bytes) {
        assertThat(read(SettingDefinitions.CACHE_MAX_BYTES, text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"1,true", "t,true", "T,true", "True,true", "yes,true", "0,false", "F,false", "FALSE,false", "off,false"
    })
    void readsFlags(String text, boolean expected) {
        assertThat(read(SettingDefinitions.CACHE_ENABLED, text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({":8080,'',8080", "8080,'',8080", "LocalHost:1,localhost,1", "[::1]:65535,::1,65535"})
    void readsAddresses(String text, String host, int port) {
        assertThat(read(SettingDefinitions.LISTEN_ADDR, text)).isEqualTo(new ListenAddress(host, port));
    }

    @Test
    void spellsOriginsAsBrowsersSendThem() {
        assertThat(read(SettingDefinitions.ALLOWED_ORIGINS, "\"https://Chat.example:443/\", \"http://web_ui:3000\","))
                .containsExactly("https://chat.example", "http://web_ui:3000");
        assertThat(read(SettingDefinitions.ALLOWED_ORIGINS, "chrome-extension://abc tauri://localhost"))
                .containsExactly("chrome-extension://abc", "tauri://localhost");
    }

    @Test
    void aBlankValueMeansTheDefault() {
        assertThat(read(SettingDefinitions.CACHE_TTL_PAGES, "\"\"\r")).isEqualTo(Duration.ofMinutes(30));
    }

    @Test
    void findsTheFirstNameOfAFileThatHasAByteOrderMark() {
        assertThat(Sites.readSettings(Map.of("\uFEFFOMNIFEED_API_KEY", "k\r")).given(SettingDefinitions.API_KEY))
                .contains("k");
    }

    @Test
    void reportsEveryBadValueAndNoSecret() {
        Map<String, String> environment = Map.of(
                "OMNIFEED_LISTEN_ADDR", ":99999",
                "OMNIFEED_PER_DOMAIN_CONCURRENCY", "0",
                "OMNIFEED_API_KEY", "hunter2\nmore",
                "OMNIFEED_CRAWL4AI_URL", "ftp://me:hunter2@host",
                "OMNIFEED_HN_ALGOLIA_URL", "http://host:port",
                "OMNIFEED_REDDIT_API_URL", "http://host:99999",
                "OMNIFEED_REDIS_URL", "rds://me:hunter2@host");

        assertThatExceptionOfType(ConfigException.class)
                .isThrownBy(() -> Sites.readSettings(environment))
                .withMessageContainingAll(environment.keySet().toArray(String[]::new))
                .withMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "OMNIFEED_APIKEY,OMNIFEED_API_KEY",
        "OMNIFEED_TTL_PAGES,OMNIFEED_CACHE_TTL_PAGES",
        "OMNIFEED_REDIS_URI,OMNIFEED_REDIS_URL",
        "omnifeed_log_level,OMNIFEED_LOG_LEVEL"
    })
    void warnsOfAnUnknownNameWithTheNearestOne(String name, String nearest) {
        Settings settings =
                Sites.readSettings(Map.of(name, "hunter2", "OMNIFEED_CACHE_ENABLED", "true", "PATH", "/bin"));

        assertThat(settings.warnings())
                .singleElement()
                .asString()
                .startsWith(name)
                .endsWith(nearest + ".")
                .doesNotContain("hunter2");
    }

    private static <T> T read(Setting<T> setting, String text) {
        return Sites.readSettings(Map.of(setting.name(), text)).get(setting);
    }
}
