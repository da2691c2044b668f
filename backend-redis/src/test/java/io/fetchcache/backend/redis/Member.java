package io.fetchcache.backend.redis;

import io.fetchcache.backend.memory.MemoryBackend;
import io.fetchcache.cache.fleet.Failover;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeTime;
import io.opentelemetry.sdk.OpenTelemetrySdk;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.testing.exporter.InMemoryMetricReader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** One member of a fleet, whose time moves only when a test says so. */
final class Member implements AutoCloseable {
    final FakeTime time = new FakeTime();
    final List<String> backendChanges = new CopyOnWriteArrayList<>();
    final List<RedisFault> faults = new CopyOnWriteArrayList<>();
    final MemoryBackend memory;
    final Failover backend;
    private final InMemoryMetricReader metrics = InMemoryMetricReader.create();

    Member(RedisBackendBuilder redis, MemoryBackend.Builder memory) {
        this.memory = memory.clock(time).build();
        backend = redis.clock(time)
                .timer(time)
                .onError(faults::add)
                .onBackendChange(backendChanges::add)
                .openTelemetry(OpenTelemetrySdk.builder()
                        .setMeterProvider(SdkMeterProvider.builder()
                                .registerMetricReader(metrics)
                                .build())
                        .build())
                .buildWithFailover(this.memory);
    }

    Member(RedisBackendBuilder redis) {
        this(redis, MemoryBackend.builder());
    }

    /** Returns once the first attempt at Redis has ended, either way. */
    static Member of(String url) {
        return new Member(Fixtures.redis(url)).settled();
    }

    Member settled() {
        Eventually.holds("the probe has ended", () -> state() != State.CONNECTING);
        return this;
    }

    State state() {
        return backend.status().state();
    }

    String read(CacheKey key) {
        return Fixtures.text(backend.get(key));
    }

    /** Reads once no earlier confirmation is trusted any more. */
    String readASecondLater(CacheKey key) {
        time.advance(Duration.ofSeconds(1));
        return read(key);
    }

    /** Lets a second pass, and returns once Redis has answered the look for purges that this sets off. */
    void passASecond() {
        time.advance(Duration.ofSeconds(1));
        backend.purgeToken(Fixtures.newKey()).join();
    }

    void store(CacheKey key, String text) {
        Fixtures.store(backend, key, text, time.instant());
    }

    /** Lets cooldowns pass until Redis is in use again. */
    void recover() {
        Eventually.holds("Redis is in use again", () -> {
            if (state() == State.AWAY) {
                time.advance(Fixtures.COOLDOWN);
            }
            return state() == State.CONNECTED;
        });
    }

    /** A metric's series that are not zero, by their label values in the order of the labels' names. */
    Map<String, Long> metric(String name) {
        Map<String, Long> series = new TreeMap<>();
        metrics.collectAllMetrics().stream()
                .filter(metric -> metric.getName().equals(name))
                .flatMap(metric -> List.of(metric.getLongSumData(), metric.getLongGaugeData()).stream())
                .flatMap(data -> data.getPoints().stream())
                .filter(point -> point.getValue() != 0)
                .forEach(point -> series.put(
                        point.getAttributes().asMap().values().stream()
                                .map(String::valueOf)
                                .collect(Collectors.joining(" ")),
                        point.getValue()));
        return series;
    }

    Map<String, Long> errors() {
        return metric("omnifeed_cache_backend_errors");
    }

    @Override
    public void close() {
        backend.close();
    }
}
