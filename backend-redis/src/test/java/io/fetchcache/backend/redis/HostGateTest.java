package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.HostGate.Turn;
import io.fetchcache.testing.redis.RedisServer;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HostGateTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Turn GO = new Turn.Go();

    @AutoClose
    private static final RedisServer REDIS = RedisServer.start(
            RedisServer.user("both", "~omnifeed:cache:* ~omnifeed:ratelimit:* +get +set"),
            RedisServer.user("cache", "~omnifeed:cache:* +get +set"),
            RedisServer.user("limiter", "~omnifeed:ratelimit:* +get +set"));

    @AutoClose
    private final Member here = Member.of(REDIS.urlFor("both"));

    @AutoClose
    private final Member there = Member.of(REDIS.urlFor("both"));

    @RegisterExtension
    final Log log = new Log();

    private final String host = UUID.randomUUID() + ".test";

    @Test
    void oneReplicasTurnKeepsTheOthersOutOfThatHostAlone() {
        assertThat(turn(here, MINUTE)).isEqualTo(GO);

        there.time.advance(Duration.ofSeconds(20));
        assertThat(turn(there, MINUTE)).isEqualTo(new Turn.TooSoon(Duration.ofSeconds(40)));
        assertThat(there.backend.hostGate().tryTurn("other." + host, MINUTE).join())
                .isEqualTo(GO);
        assertThat(secondsLeft()).isBetween(1L, 60L);
    }

    @Test
    void withoutSpacingOnlyAHoldStopsARequest() {
        assertThat(turn(here, Duration.ZERO)).isEqualTo(GO);
        assertThat(turn(there, Duration.ZERO)).isEqualTo(GO);

        here.backend.hostGate().hold(host, MINUTE).join();

        assertThat(turn(there, Duration.ZERO)).isEqualTo(new Turn.Held(MINUTE));
    }

    @Test
    void theLongerHoldStays() {
        here.backend.hostGate().hold(host, MINUTE).join();
        there.backend.hostGate().hold(host, Duration.ofHours(1)).join();
        here.backend.hostGate().hold(host, MINUTE).join();

        assertThat(secondsLeft()).isBetween(3000L, 3600L);
    }

    @Test
    void aHoldEndsByRedissClockAndNoReplicas() {
        here.time.advance(Duration.ofHours(1));
        here.backend.hostGate().hold(host, MINUTE).join();

        assertThat(turn(there, MINUTE)).as("an hour behind").isEqualTo(new Turn.Held(MINUTE));
        there.time.advance(Duration.ofHours(2));
        assertThat(turn(there, MINUTE)).as("an hour ahead").isInstanceOf(Turn.Held.class);

        REDIS.run("PEXPIRE", key(), "0");
        assertThat(turn(here, MINUTE)).isEqualTo(GO);
    }

    @Test
    void refusedHostKeysAreSaidOnceAndLeaveTheCacheOnRedis() {
        try (Member member = Member.of(REDIS.urlFor("cache"))) {
            assertThat(turn(member, MINUTE)).isEqualTo(GO);
            member.backend.hostGate().hold(host, MINUTE).join();
            assertThat(turn(member, MINUTE)).isEqualTo(GO);

            assertThat(log.warnings()).singleElement().asString().contains("~omnifeed:ratelimit:* +get +set");
            assertThat(member.state()).isEqualTo(State.CONNECTED);
            assertThat(member.backend.status().cause())
                    .contains("host spacing and holds are not", "omnifeed:ratelimit");
            assertThat(member.errors()).isEmpty();
            assertThat(member.metric("omnifeed_ratelimit_degraded")).isEqualTo(Map.of("domain", 1L));
            assertThat(member.metric("omnifeed_ratelimit_backend_errors")).isEqualTo(Map.of("acquire", 1L));
        }
    }

    @Test
    void refusedCacheKeysLeaveHostBudgetsShared() {
        try (Member member = Member.of(REDIS.urlFor("limiter"))) {
            here.backend.hostGate().hold(host, MINUTE).join();

            assertThat(turn(member, MINUTE)).isEqualTo(new Turn.Held(MINUTE));
            assertThat(member.state()).isEqualTo(State.REFUSED);
        }
    }

    private Turn turn(Member member, Duration spacing) {
        return member.backend.hostGate().tryTurn(host, spacing).join();
    }

    private long secondsLeft() {
        return Long.parseLong(REDIS.run("TTL", key()));
    }

    private String key() {
        return "omnifeed:ratelimit:domain:{" + host + "}:turn";
    }
}
