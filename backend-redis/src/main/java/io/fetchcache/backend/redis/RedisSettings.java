package io.fetchcache.backend.redis;

import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import io.opentelemetry.api.OpenTelemetry;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Consumer;

/** The settings of a Redis backend. {@link RedisBackendBuilder} explains each one. */
record RedisSettings(
        Deployment deployment,
        String prefix,
        String hostPrefix,
        Duration timeout,
        Duration connectTimeout,
        Duration probeTimeout,
        Duration cooldown,
        long maxItemBytes,
        MemoryBudget memory,
        Clock clock,
        Timer timer,
        OpenTelemetry openTelemetry,
        Consumer<RedisFault> onError) {}
