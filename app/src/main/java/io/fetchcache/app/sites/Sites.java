package io.fetchcache.app.sites;

import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.domain.Capabilities;
import java.util.List;
import java.util.Map;

/**
 * The sites that the product ships with. This is a list and not a Guice module because the settings, the command
 * line's options and stdio's tool list are needed before Guice has loaded. Guice then binds the same list as a set.
 */
public final class Sites {
    /** Engines are offered a URL in this order. */
    public static final List<Site> BUILT_IN = List.of(
            new RedditSite(), new HackerNewsSite(), new GitHubSite(), new StackExchangeSite(), new DiscourseSite());

    private Sites() {}

    /**
     * Reads and checks every setting, the sites' included.
     *
     * @throws ConfigException if one is bad
     */
    public static Settings readSettings(Map<String, String> environment) {
        Settings settings =
                Settings.read(environment, BUILT_IN.stream().map(Site::settings).toArray(SettingGroup[]::new));
        BUILT_IN.forEach(site -> site.validate(settings));
        return settings;
    }

    /** What a dispatcher with these sites will offer. */
    public static Capabilities capabilities() {
        return BUILT_IN.stream().map(Site::capabilities).reduce(Capabilities.NONE, Capabilities::and);
    }
}
