package io.fetchcache.app.settings;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Decides where the disk cache is, if there is one. */
public final class CacheFolder {
    /** People also write these for "off", and none is meant as the name of a folder. */
    private static final Set<String> OFF = Set.of("off", "false", "no", "none", "0");

    private CacheFolder() {}

    /** The folder that the settings name. Redis takes its place, and a cache that is turned off needs none. */
    public static Optional<Path> of(Settings settings) {
        if (settings.given(SettingDefinitions.REDIS_URL).isPresent()
                || !settings.get(SettingDefinitions.CACHE_ENABLED)) {
            return Optional.empty();
        }
        return settings.given(SettingDefinitions.CACHE_DIR)
                .filter(folder -> !OFF.contains(folder.toLowerCase(Locale.ROOT)))
                .map(folder -> Path.of(withHome(folder, settings.environment())));
    }

    /** For a command that runs on a user's own machine: the platform's cache folder, unless the settings name another. */
    public static Settings withPlatformDefault(Settings settings) {
        return settings.given(SettingDefinitions.CACHE_DIR).isPresent()
                ? settings
                : platformFolder(settings.environment(), System.getProperty("os.name"))
                        .map(folder -> settings.with(
                                SettingDefinitions.CACHE_DIR,
                                folder.resolve("fetchcache").toString()))
                        .orElse(settings);
    }

    /** Only the environment counts, so a process that is given no home folder writes to none. */
    static Optional<Path> platformFolder(Map<String, String> environment, String system) {
        Function<String, Optional<Path>> variable =
                name -> Optional.ofNullable(environment.get(name)).flatMap(CacheFolder::absolutePath);
        return variable.apply("XDG_CACHE_HOME")
                .or(() -> system.startsWith("Windows")
                        ? variable.apply("LOCALAPPDATA")
                        : variable.apply("HOME")
                                .map(home -> home.resolve(system.startsWith("Mac") ? "Library/Caches" : ".cache")));
    }

    private static Optional<Path> absolutePath(String text) {
        try {
            return Optional.of(Path.of(text)).filter(Path::isAbsolute);
        } catch (InvalidPathException notInThisLocale) {
            return Optional.empty();
        }
    }

    /** No shell expands a {@code ~} in an MCP client's configuration or an env file. */
    private static String withHome(String folder, Map<String, String> environment) {
        return folder.matches("~([/\\\\].*)?")
                ? environment.getOrDefault("HOME", System.getProperty("user.home")) + folder.substring(1)
                : folder;
    }
}
