package io.fetchcache.app.sites;

import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.Setting;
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
 * All that the product must know of a site that has its own engine. To add one, extend this and list it in
 * {@link Sites}. Only {@link #engine} and {@link #check} may be slow: the rest is asked before an MCP handshake.
 */
public abstract class Site {
    private final String name;
    private final Capabilities capabilities;
    private final SettingGroup settings;
    private final Setting<Duration> timeout;

    /**
     * @param name the engine's name
     * @param capabilities the engine's description and arguments, the same as the engine itself gives
     * @param settings the settings that {@link #engine} reads
     * @param timeout the one among them that is the engine's deadline for one fetch
     */
    protected Site(String name, Capabilities capabilities, SettingGroup settings, Setting<Duration> timeout) {
        this.name = name;
        this.capabilities = capabilities;
        this.settings = settings;
        this.timeout = timeout;
    }

    public abstract Engine engine(UpstreamClient client, Settings settings, OpenTelemetry telemetry);

    public final String name() {
        return name;
    }

    public final Capabilities capabilities() {
        return capabilities;
    }

    public final SettingGroup settings() {
        return settings;
    }

    /** The engine's deadline for one fetch. The cache waits at least this long for it. */
    public final Duration timeout(Settings settings) {
        return settings.get(timeout);
    }

    /** How long its documents stay fresh. */
    public Duration lifetime(Settings settings) {
        return settings.get(SettingDefinitions.CACHE_TTL_THREADS);
    }

    /** Throws a {@link ConfigException} if settings that are each valid do not go together. */
    public void validate(Settings settings) {}

    /** What {@code doctor} reports of the site, if anything. */
    public Optional<Check> check(UpstreamClient client, Settings settings) {
        return Optional.empty();
    }

    /** The builder methods that the engine's errors name, each with the setting that an operator should read instead. */
    public Map<String, String> settingNames() {
        return Map.of();
    }

    /**
     * A check of a site's credentials.
     *
     * @param attempt the request that tries them; empty if none are set
     * @param detail what to say if it succeeds or is empty
     * @param fix what to do if it fails
     */
    public record Check(Optional<CompletableFuture<Void>> attempt, String detail, String fix) {

        public static Optional<Check> of(CompletableFuture<Void> attempt, String success, String fix) {
            return Optional.of(new Check(Optional.of(attempt), success, fix));
        }

        public static Optional<Check> off(String consequence) {
            return Optional.of(new Check(Optional.empty(), consequence, ""));
        }
    }
}
