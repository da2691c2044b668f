package io.fetchcache.app.wiring;

import io.fetchcache.app.settings.Setting;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.sites.Site;
import java.util.Collection;
import java.util.Map;

/**
 * Puts the names of settings into the libraries' error messages. A library names the builder method that lifts a
 * limit, which is right for an embedder, but an operator can only change the setting behind that method.
 */
public final class SettingNames {
    private static final Map<String, Setting<?>> BY_BUILDER_METHOD = Map.ofEntries(
            Map.entry("LocalBrowser.Builder.sandbox", SettingDefinitions.BROWSER_SANDBOX),
            Map.entry("Crawl4ai.builder", SettingDefinitions.CRAWL4AI_URL),
            Map.entry("Crawl4ai.Builder.token", SettingDefinitions.CRAWL4AI_TOKEN),
            Map.entry("AddressGuard.allowing", SettingDefinitions.ALLOW_CIDRS),
            Map.entry("UpstreamClient.Builder.maxBodyBytes", SettingDefinitions.MAX_BODY_BYTES));

    private SettingNames() {}

    public static String replaceIn(String message, Collection<Site> sites) {
        String reworded = message;
        for (Map.Entry<String, Setting<?>> entry : BY_BUILDER_METHOD.entrySet()) {
            reworded = reworded.replace(entry.getKey(), entry.getValue().toString());
        }
        for (Site site : sites) {
            for (Map.Entry<String, String> entry : site.settingNames().entrySet()) {
                reworded = reworded.replace(entry.getKey(), entry.getValue());
            }
        }
        return reworded;
    }
}
