package io.fetchcache.app.sites;

import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.SettingGroup;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.domain.Capabilities;
import io.fetchcache.domain.Engine;
import io.fetchcache.engine.core.UpstreamClient;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * All that the product must know of a site that has its own engine. To add one, implement this and list it in
 * {@link Sites}. Only {@link #engine} and {@link #check} may be slow: the rest is asked before an MCP handshake.
 */
public interface Site {

    /** The engine's name. */
    String name();

    /** The engine's description and arguments, the same as the engine itself gives. */
    Capabilities capabilities();

    /** The settings that {@link #engine} reads. */
    SettingGroup settings();

    Engine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry);

    /** The engine's deadline for one fetch. The cache waits at least this long for it. */
    Duration timeout(Settings settings);

    /** How long its documents stay fresh. */
    default Duration lifetime(Settings settings) {
        return settings.get(SettingDefinitions.CACHE_TTL_THREADS);
    }

    /** Throws a {@link ConfigException} if settings that are each valid do not go together. */
    default void validate(Settings settings) {}

    /** What {@code doctor} reports of the site, if anything. */
    default Optional<Check> check(UpstreamClient client, Settings settings) {
        return Optional.empty();
    }

    /** The builder methods that the engine's errors name, each with the setting that an operator should read instead. */
    default Map<String, String> settingNames() {
        return Map.of();
    }

    /**
     * A check of a site's credentials.
     *
     * @param attempt the request that tries them; empty if none are set
     * @param detail what to say if it succeeds or is empty
     * @param fix what to do if it fails
     */
    record Check(Optional<CompletableFuture<Void>> attempt, String detail, String fix) {

        public static Optional<Check> of(CompletableFuture<Void> attempt, String success, String fix) {
            return Optional.of(new Check(Optional.of(attempt), success, fix));
        }

        public static Optional<Check> off(String consequence) {
            return Optional.of(new Check(Optional.empty(), consequence, ""));
        }
    }
}
