package io.fetchcache.app.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import io.fetchcache.app.settings.CacheFolder;
import io.fetchcache.app.settings.MemoryPlan;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Site;
import io.fetchcache.app.telemetry.FetchCounter;
import io.fetchcache.app.telemetry.MeteredDispatcher;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.backend.disk.DiskBackend;
import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.backend.redis.RedisBackend;
import io.fetchcache.backend.redis.RedisBackendBuilder;
import io.fetchcache.cache.Backend;
import io.fetchcache.cache.CachingDispatcher;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.jobs.BackgroundJobs;
import io.fetchcache.domain.HostGate;
import io.fetchcache.domain.Jobs;
import io.fetchcache.engine.core.EngineRouter;
import io.fetchcache.engine.page.Renderer;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.FailureLog;
import io.fetchcache.transport.RequestIds;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.slf4j.LoggerFactory;

/** The stores, the cache in front of the engines, and background jobs. */
final class CacheModule extends AbstractModule {
    /** Room for another replica to die and its lease to lapse, so that an engine's own clearer timeout comes first. */
    private static final Duration FLIGHT_MARGIN = Duration.ofSeconds(15);

    static Duration flightDeadline(Settings settings, Set<Site> sites) {
        return EngineModule.longestFetch(settings, sites).plus(FLIGHT_MARGIN);
    }

    static RedisBackendBuilder redis(String url, Settings settings) {
        return RedisBackend.builder(url)
                .prefix(settings.get(SettingDefinitions.CACHE_KEY_PREFIX))
                .hostPrefix(settings.get(SettingDefinitions.REDIS_KEY_PREFIX))
                .timeout(settings.get(SettingDefinitions.REDIS_TIMEOUT))
                .connectTimeout(settings.get(SettingDefinitions.REDIS_CONNECT_TIMEOUT))
                .probeTimeout(settings.get(SettingDefinitions.REDIS_PROBE_TIMEOUT))
                .cooldown(settings.get(SettingDefinitions.CACHE_REDIS_COOLDOWN))
                .maxItemBytes(settings.get(SettingDefinitions.CACHE_MAX_ITEM_BYTES));
    }

    /** A {@link Failover} when there is a Redis or a disk cache. Host budgets use Redis even with the cache off. */
    @Provides
    @Singleton
    Backend backend(Settings settings, MemoryBudget budget, Telemetry telemetry, Cleanup cleanup) {
        Optional<String> redisUrl = settings.given(SettingDefinitions.REDIS_URL);
        Backend memory = MemoryBackend.builder()
                .maxBytes(MemoryPlan.of(settings).cacheBytes())
                .maxItemBytes(settings.get(SettingDefinitions.CACHE_MAX_ITEM_BYTES))
                .openTelemetry(telemetry)
                .build();
        Optional<Path> folder = CacheFolder.of(settings);
        if (folder.isPresent()) {
            return cleanup.add(DiskBackend.builder(folder.get())
                    .maxBytes(settings.get(SettingDefinitions.CACHE_DISK_MAX_BYTES))
                    .maxItemBytes(settings.get(SettingDefinitions.CACHE_MAX_ITEM_BYTES))
                    .memory(budget)
                    .openTelemetry(telemetry)
                    .buildWithFailover(memory));
        }
        if (redisUrl.isEmpty()) {
            Attributes label = Attributes.of(AttributeKey.stringKey("backend"), memory.name());
            int active = settings.get(SettingDefinitions.CACHE_ENABLED) ? 1 : 0;
            telemetry
                    .meter()
                    .gaugeBuilder("omnifeed_cache_backend")
                    .setDescription("1 for the backend that holds the cache.")
                    .buildWithCallback(gauge -> gauge.record(active, label));
            return cleanup.add(memory);
        }
        Failover failover = redis(redisUrl.get(), settings)
                .memory(budget)
                .openTelemetry(telemetry)
                .buildWithFailover(memory);
        telemetry.watchDependency("redis", () -> failover.status().state() == FleetStatus.State.CONNECTED);
        return cleanup.add(failover);
    }

    @Provides
    HostGate hostGate(Backend backend) {
        return backend instanceof Failover failover ? failover.hostGate() : HostGate.OPEN;
    }

    @Provides
    @Singleton
    CachingDispatcher cache(
            EngineRouter engines,
            Set<Site> sites,
            Optional<Renderer> renderer,
            Backend backend,
            Settings settings,
            Telemetry telemetry,
            Cleanup cleanup) {
        FailureLog failures = new FailureLog(LoggerFactory.getLogger(CachingDispatcher.class), Timer.SYSTEM);
        CachingDispatcher.Builder cache = CachingDispatcher.builder(new FetchCounter(engines, telemetry))
                .lifetime(settings.get(SettingDefinitions.CACHE_TTL_PAGES))
                .minLifetime(settings.get(SettingDefinitions.CACHE_TTL_MIN))
                .staleIfError(settings.get(SettingDefinitions.CACHE_STALE_IF_ERROR))
                .staleWhileRevalidate(settings.get(SettingDefinitions.CACHE_STALE_WHILE_REVALIDATE))
                .namespace(EngineModule.namespace(settings, renderer))
                .fragments(EngineModule.fragments(settings))
                .flightDeadline(flightDeadline(settings, sites))
                .maxFlights(settings.get(SettingDefinitions.MAX_FETCHES_IN_FLIGHT))
                .refreshFailureListener((url, error) -> failures.warn(
                        "Served a stale copy of {}, and could not refresh it", url, error, RequestIds.current()))
                .openTelemetry(telemetry);
        sites.forEach(site -> cache.lifetime(site.name(), site.lifetime(settings)));
        if (settings.get(SettingDefinitions.CACHE_ENABLED)) {
            cache.backend(backend);
        }
        return cleanup.add(cache.build());
    }

    @Provides
    @Singleton
    Jobs jobs(
            CachingDispatcher cache,
            Backend backend,
            Set<Site> sites,
            Settings settings,
            Telemetry telemetry,
            Cleanup cleanup) {
        Jobs jobs = BackgroundJobs.builder(new MeteredDispatcher(cache, "jobs", telemetry))
                .cache(cache)
                .workers(settings.get(SettingDefinitions.JOB_WORKERS))
                .maxQueued(settings.get(SettingDefinitions.JOB_MAX_QUEUED))
                .retention(settings.get(SettingDefinitions.JOB_RETENTION))
                .maxResultBytes(MemoryPlan.of(settings).jobResultBytes())
                .deadline(flightDeadline(settings, sites).plus(FLIGHT_MARGIN))
                .openTelemetry(telemetry)
                .build();
        Duration retention = settings.get(SettingDefinitions.JOB_RETENTION);
        return cleanup.add(backend instanceof Failover failover ? failover.share(jobs, retention) : jobs);
    }
}
