package io.fetchcache.app.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CacheFolderTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, /xdg, /xdg",
        "Linux, relative, /home/ada/.cache",
        "Mac OS X, relative, /home/ada/Library/Caches",
        "Windows 11, relative, /local"
    })
    void eachPlatformHasItsFolder(String system, String xdg, Path folder) {
        Map<String, String> environment = Map.of("XDG_CACHE_HOME", xdg, "HOME", "/home/ada", "LOCALAPPDATA", "/local");

        assertThat(CacheFolder.platformFolder(environment, system)).contains(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "UNRELATED, x, /xdg/fetchcache",
        "OMNIFEED_CACHE_DIR, /srv/cache, /srv/cache",
        "OMNIFEED_CACHE_DIR, ~/pages, /home/ada/pages",
        "OMNIFEED_CACHE_DIR, OFF,",
        "OMNIFEED_CACHE_DIR, false,",
        "OMNIFEED_CACHE_ENABLED, false,",
        "OMNIFEED_REDIS_URL, redis://cache,"
    })
    void settingsMoveItOrTurnItOff(String variable, String value, @Nullable Path folder) {
        Settings settings = Settings.read(Map.of("XDG_CACHE_HOME", "/xdg", "HOME", "/home/ada", variable, value));

        assertThat(CacheFolder.of(CacheFolder.withPlatformDefault(settings))).isEqualTo(Optional.ofNullable(folder));
    }

    @Test
    void aServerHasNoneUnlessItIsGivenOne() {
        assertThat(CacheFolder.of(Settings.read(Map.of("HOME", "/home/ada")))).isEmpty();
    }
}
