package io.fetchcache.app.settings;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.browser.BrowserFinder;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What {@code OMNIFEED_BROWSER} means on this machine. */
public final class BrowserChoice {
    private static final Set<String> OFF = Set.of("off", "false", "none", "0");
    private static final Set<String> AUTO = Set.of("auto", "on", "true", "1");

    private final Settings settings;

    public BrowserChoice(Settings settings) {
        this.settings = settings;
    }

    /** Whether the settings ask for a browser, be there one or not. */
    public boolean isOn() {
        return value().isPresent();
    }

    /**
     * The browser to run. It is empty if none is asked for, or if {@code auto} finds none.
     *
     * @throws ConfigException if the settings name a program that is not there, or two renderers
     */
    public Optional<Path> program() {
        return value().flatMap(value -> {
            if (settings.given(SettingDefinitions.CRAWL4AI_URL).isPresent()) {
                throw new ConfigException("Set only one of " + SettingDefinitions.BROWSER + " and "
                        + SettingDefinitions.CRAWL4AI_URL + ".");
            }
            return AUTO.contains(value.toLowerCase(Locale.ROOT))
                    ? BrowserFinder.find(searchPath())
                    : Optional.of(BrowserFinder.named(value, searchPath())
                            .orElseThrow(() -> new ConfigException(SettingDefinitions.BROWSER
                                    + " must be auto or a browser's program, but there is none at "
                                    + FetchException.quote(value) + ".")));
        });
    }

    /** The end of a sentence that says how to turn the browser on, and which one that would use. */
    public String advice() {
        return SettingDefinitions.BROWSER + "=auto"
                + BrowserFinder.find(searchPath())
                        .map(program -> ", which finds " + program)
                        .orElse(", once Chrome, Chromium or Edge is installed");
    }

    private Optional<String> value() {
        return settings.given(SettingDefinitions.BROWSER)
                .filter(value -> !OFF.contains(value.toLowerCase(Locale.ROOT)));
    }

    private String searchPath() {
        return settings.environment().getOrDefault("PATH", "");
    }
}
