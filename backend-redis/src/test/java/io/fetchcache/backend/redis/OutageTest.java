package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Entry;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.HostGate.Turn;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.redis.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.resource.Transports;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class OutageTest {
    @AutoClose
    private final RedisServer redis = RedisServer.start();

    @RegisterExtension
    final Log log = new Log();

    private final CacheKey hot = Fixtures.newKey();
    private final CacheKey key = Fixtures.newKey();

    @Test
    void stopped() {
        rideOut(redis.url(), redis::stop, redis::restart, "transient set");
    }

    @Test
    void frozen() {
        rideOut(redis.url(), redis::freeze, redis::thaw, "transient set");
    }

    @Test
    void behindANetworkThatLosesEverything() throws IOException {
        try (Relay relay = new Relay(redis.port())) {
            rideOut(relay.url(), relay::dropBytes, relay::passBytes, "transient set");
        }
    }

    @Test
    void full() {
        rideOut(
                redis.url(),
                () -> redis.run("CONFIG", "SET", "maxmemory", "1"),
                () -> redis.run("CONFIG", "SET", "maxmemory", "0"),
                "transient set");
    }

    @Test
    void turnedReadOnly() {
        rideOut(
                redis.url(),
                () -> redis.run("REPLICAOF", "127.0.0.1", Integer.toString(redis.port())),
                () -> redis.run("REPLICAOF", "NO", "ONE"),
                "transient set");
    }

    @Test
    void aPagePurgedElsewhereDoesNotComeBackWhenRedisStops() {
        purgeElsewhereThen(redis::stop, State.AWAY);
    }

    @Test
    void aPagePurgedElsewhereDoesNotComeBackWhenRedisRefusesUs() {
        purgeElsewhereThen(() -> redis.run("ACL", "SETUSER", "default", "resetkeys"), State.REFUSED);
    }

    @Test
    void aHotPageOutlastsAnOutageThatComesStraightAfterAnotherPagesPurge() {
        try (Member here = Member.of(redis.url())) {
            here.store(hot, "hot");
            here.read(hot);
            here.backend.purge(key, Fixtures.KEEP).join();
            here.passASecond();

            redis.stop();
            here.passASecond();

            assertThat(here.read(hot)).isEqualTo("hot");
        }
    }

    private void purgeElsewhereThen(Runnable fail, State then) {
        try (Member here = Member.of(redis.url());
                Member there = Member.of(redis.url())) {
            here.store(hot, "hot");
            here.store(key, "purged");
            here.read(key);
            there.backend.purge(key, Fixtures.KEEP).join();
            here.passASecond();
            here.passASecond();
            here.read(hot);

            fail.run();
            here.passASecond();

            assertThat(here.state()).isEqualTo(then);
            assertThat(here.backend
                            .get(key)
                            .exceptionally(away -> Optional.empty())
                            .join())
                    .isEmpty();
            assertThat(here.read(hot)).isEqualTo("hot");
            here.store(key, "fetched again");
            assertThat(here.read(key)).isEqualTo("fetched again");
        }
    }

    private void rideOut(String url, Runnable fail, Runnable mend, String counted) {
        try (Member member = impatient(url)) {
            member.store(hot, "hot");
            fail.run();

            // Many calls meet the outage together.
            List<CompletableFuture<Void>> writes = Stream.generate(Fixtures::newKey)
                    .limit(20)
                    .map(each ->
                            member.backend.put(each, Fixtures.entry("new", member.time.instant(), ""), Fixtures.KEEP))
                    .toList();
            writes.forEach(CompletableFuture::join);

            assertNothingWaitsForRedis(member);
            assertThat(member.readASecondLater(hot)).isEqualTo("hot");
            assertThat(member.errors()).isEqualTo(Map.of(counted, 1L));
            assertThat(member.metric("omnifeed_cache_backend")).isEqualTo(Map.of("redis", 1L));
            assertThat(log.warnings()).hasSize(1);
            assertThat(log.errors()).isEmpty();

            mend.run();
            member.time.advance(Fixtures.COOLDOWN.minusSeconds(2));
            assertNothingWaitsForRedis(member);
            member.recover();
            assertSharesAgain(member);
        }
    }

    @Test
    void absentAtStartUp() {
        redis.stop();
        try (Member member = Member.of(redis.url())) {
            assertNothingWaitsForRedis(member);
            assertThat(member.backend.status().cause()).contains(redis.address(), "connecting");

            member.time.advance(Fixtures.COOLDOWN);
            Eventually.holds("a second attempt", () -> member.faults.size() == 2);
            assertThat(member.errors()).isEqualTo(Map.of("transient probe", 2L));
            assertThat(log.warnings()).hasSize(1);

            redis.restart();
            member.recover();
            assertSharesAgain(member);
        }
    }

    @Test
    void fullAtStartUpIsNotForGood() {
        redis.run("CONFIG", "SET", "maxmemory", "1");
        try (Member member = Member.of(redis.url())) {
            assertThat(member.state()).isEqualTo(State.AWAY);
            assertThat(member.backend.status().fix()).contains("maxmemory");
        }
    }

    @Test
    void frozenAtStartUpHoldsUpNeitherBuildingNorCalls() {
        redis.freeze();
        try (Member member = new Member(
                Fixtures.redis(redis.url()).connectTimeout(Duration.ofHours(1)).probeTimeout(Duration.ofMillis(500)))) {
            member.store(hot, "hot");

            assertThat(member.read(hot)).isEqualTo("hot");
            assertThat(member.state()).isEqualTo(State.CONNECTING);
            redis.thaw();
            member.recover();
            assertSharesAgain(member);
        }
    }

    @Test
    void aConnectionThatTheServerClosesCostsNoCooldown() {
        try (Member member = Member.of(redis.url())) {
            redis.run("CLIENT", "KILL", "USER", "default");
            Eventually.holds(
                    "a new connection", () -> redis.run("CLIENT", "LIST").contains("user=default"));

            assertSharesAgain(member);
            assertThat(member.errors()).isEmpty();
        }
    }

    @Test
    void aLargeValueOnASlowLinkIsNoStall() throws IOException {
        String large = Fixtures.noise(6 << 20);
        try (Relay relay = new Relay(redis.port());
                RedisBackend backend = RedisBackend.builder(relay.url())
                        .probeTimeout(Eventually.PATIENCE)
                        .maxItemBytes(0)
                        .build()) {
            relay.takePerMebibyte(Duration.ofMillis(70));

            Fixtures.store(backend, key, large);
            CompletableFuture<Optional<Entry>> read = backend.get(key);
            CompletableFuture<String> smallReadBehindIt = backend.purgeToken(hot);

            assertThat(smallReadBehindIt.join()).isEmpty();
            assertThat(Fixtures.text(read).length()).isEqualTo(large.length());
        }
    }

    @Test
    void aBusyEventLoopIsNoStall() {
        try (RedisClient own = RedisClient.create(redis.url());
                Member member = new Member(RedisBackend.builder(own)).settled()) {
            own.getResources()
                    .eventLoopGroupProvider()
                    .allocate(Transports.eventLoopGroupClass())
                    .forEach(loop -> loop.execute(() -> LockSupport.parkNanos(1_000_000_000)));

            assertThat(member.read(key)).isEmpty();
            assertThat(member.errors()).isEmpty();
        }
    }

    @Test
    void aSlowCallerHoldsUpNoOtherReply() {
        try (RedisBackend backend = Fixtures.redis(redis.url()).build()) {
            Fixtures.store(backend, key, "text");

            redis.freeze();
            // It blocks the thread that completes the first read until a second read has been answered.
            CompletableFuture<String> nested =
                    backend.purgeToken(hot).thenApply(token -> Fixtures.text(backend.get(key)));
            redis.thaw();

            assertThat(nested.join()).isEqualTo("text");
        }
    }

    @Test
    void whatWasDoneDuringAnOutageHoldsAfterIt() {
        CacheKey replaced = Fixtures.newKey();
        CacheKey removed = Fixtures.newKey();
        CacheKey purged = Fixtures.newKey();
        CacheKey overtaken = Fixtures.newKey();
        try (Member other = Member.of(redis.url());
                Member member = Member.of(redis.url())) {
            Stream.of(replaced, removed, purged).forEach(each -> member.store(each, "old"));
            String tokenBefore = member.backend.purgeToken(purged).join();
            redis.run("CONFIG", "SET", "maxmemory", "1");
            member.time.advance(Duration.ofSeconds(1));

            member.store(overtaken, "ours");
            member.store(replaced, "new");
            member.backend.remove(removed).join();
            assertThatThrownBy(member.backend.purge(purged, Fixtures.KEEP)::join)
                    .hasCauseInstanceOf(BackendException.Unavailable.class);
            assertThat(member.backend.purgeToken(purged).join()).isNotEqualTo(tokenBefore);
            assertThat(member.read(purged)).isEmpty();
            member.store(key, "last");

            redis.run("CONFIG", "SET", "maxmemory", "0");
            other.time.advance(Duration.ofSeconds(2));
            other.store(overtaken, "theirs");
            member.recover();
            assertThat(member.read(removed) + member.read(purged)).isEmpty();
            Eventually.holds(
                    "the backlog is sent", () -> member.readASecondLater(key).isEmpty());

            for (Member each : List.of(member, other)) {
                assertThat(Stream.of(replaced, removed, purged, overtaken).map(each::readASecondLater))
                        .containsExactly("", "", "", "theirs");
            }
        }
    }

    private static Member impatient(String url) {
        return new Member(Fixtures.redis(url).timeout(Duration.ofMillis(500))).settled();
    }

    private void assertNothingWaitsForRedis(Member member) {
        CacheKey cold = Fixtures.newKey();
        assertThat(member.state()).isEqualTo(State.AWAY);

        CompletableFuture<Optional<Entry>> miss = member.backend.get(cold);
        assertThat(miss).isDone();
        assertThatThrownBy(miss::join).hasCauseInstanceOf(BackendException.Unavailable.class);
        assertThat(member.backend.purgeToken(cold)).isCompletedWithValue("");
        assertThat(member.backend.leases().claim(cold, "")).isCompletedWithValue(Lease.UNSHARED);
        assertThat(member.backend.hostGate().tryTurn("pages.test", Duration.ofSeconds(1)))
                .isCompletedWithValue(new Turn.Go());
        Entry entry = Fixtures.entry("stored while away", member.time.instant(), "");
        assertThat(member.backend.put(cold, entry, Fixtures.KEEP)).isCompleted();
        assertThat(member.backend.get(cold)).isCompletedWithValue(Optional.of(entry));
    }

    private void assertSharesAgain(Member member) {
        member.store(key, "shared");
        assertThat(redis.run("EXISTS", "omnifeed:cache:v1:" + key.hash())).isEqualTo("1");
    }
}
