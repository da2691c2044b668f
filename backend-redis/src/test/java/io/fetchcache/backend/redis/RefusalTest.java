package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.cache.BackendException;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.cache.fleet.FleetStatus;
import io.fetchcache.cache.fleet.FleetStatus.State;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.redis.RedisServer;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A Redis that will never hold the cache must be noticed, since every request still succeeds without it. */
class RefusalTest {
    private static final String GRANT = "~omnifeed:cache:* ~omnifeed:ratelimit:* +get +set";

    @AutoClose
    private static final RedisServer REDIS = RedisServer.start(
            "user default off",
            RedisServer.user("cache", "~omnifeed:cache:* +get +set"),
            RedisServer.user("both", "~omnifeed:* +get +set"),
            RedisServer.user("limiter", "~omnifeed:ratelimit:* +get +set"),
            RedisServer.user("writer", "~omnifeed:cache:* +set"),
            RedisServer.user("loses-keys", GRANT),
            RedisServer.user("loses-set", GRANT),
            RedisServer.user("loses-password", GRANT));

    @RegisterExtension
    final Log log = new Log();

    private final CacheKey key = Fixtures.newKey();

    @Test
    void anAclWithoutTheCachesKeys() {
        try (Member member = Member.of(REDIS.urlFor("limiter"))) {
            assertOnMemory(member, "noperm probe", "refused SET", "omnifeed:cache", "NOPERM", GRANT);
        }
    }

    @Test
    void anAclWithoutGet() {
        try (Member member = Member.of(REDIS.urlFor("writer"))) {
            assertOnMemory(member, "noperm probe", "refused GET", GRANT);
        }
    }

    @Test
    void anAclWithoutSelect() {
        try (Member member = Member.of(REDIS.urlFor("cache") + "/2")) {
            assertOnMemory(member, "noperm probe", GRANT + " +select");
        }
    }

    @Test
    void aWrongPassword() {
        try (Member member = Member.of("redis://cache:not-the-secret@" + REDIS.address())) {
            assertOnMemory(member, "noperm probe", "WRONGPASS", "password");
            assertThat(log.errors().get(0)).doesNotContain("not-the-secret");
        }
    }

    @Test
    void aMissingPassword() {
        try (Member member = Member.of(REDIS.url())) {
            assertOnMemory(member, "noperm probe", "NOAUTH");
        }
    }

    @Test
    void anAclNarrowedWhileRunningAnswersTheReadInHandFromMemory() {
        try (Member member = Member.of(REDIS.urlFor("loses-keys"))) {
            member.store(key, "kept");
            assertThat(member.metric("omnifeed_cache_backend")).isEqualTo(Map.of("redis", 1L));

            REDIS.run("ACL", "SETUSER", "loses-keys", "resetkeys");

            assertThat(member.read(key)).isEqualTo("kept");
            assertOnMemory(member, "noperm get", "refused GET", GRANT);
        }
    }

    @Test
    void anAclNarrowedWhileRunningKeepsTheWriteInHandInMemory() {
        try (Member member = Member.of(REDIS.urlFor("loses-set"))) {
            REDIS.run("ACL", "SETUSER", "loses-set", "-set");

            member.store(key, "kept");

            assertThat(member.read(key)).isEqualTo("kept");
            assertOnMemory(member, "noperm set", "refused SET", GRANT);
        }
    }

    @Test
    void aPasswordChangedWhileRunningIsFoundAtTheNextConnection() {
        RedisBackendBuilder redis = RedisBackend.builder(REDIS.urlFor("loses-password"));
        try (Member member = new Member(redis).settled()) {
            REDIS.run("ACL", "SETUSER", "loses-password", "resetpass", ">another");
            REDIS.run("CLIENT", "KILL", "USER", "loses-password");

            member.store(key, "kept");
            member.time.advance(Fixtures.COOLDOWN);

            Eventually.holds("the move to memory", () -> !member.backendChanges.isEmpty());
            assertThat(log.errors()).singleElement().asString().contains("WRONGPASS");
            assertThat(member.read(key)).isEqualTo("kept");
        }
    }

    @Test
    void aReadOnlyReplicaAtStartUp() {
        try (RedisServer master = RedisServer.start();
                RedisServer replica = RedisServer.replicaOf(master);
                Member member = Member.of(replica.url())) {
            assertOnMemory(member, "other probe", "READONLY", "master");
        }
    }

    @Test
    void aServerWithoutSet() {
        try (RedisServer server = RedisServer.start("rename-command SET \"\"");
                Member member = Member.of(server.url())) {
            assertOnMemory(member, "other probe", "unknown command");
        }
    }

    @Test
    void aServerThatDoesNotReadBackWhatWasSet() {
        try (RedisServer server = RedisServer.start("rename-command GET OLDGET", "rename-command ECHO GET");
                Member member = Member.of(server.url())) {
            assertOnMemory(member, "other probe", "not read back");
        }
    }

    @Test
    void withoutFailoverARefusalIsAnErrorOfItsOwn() {
        try (RedisBackend backend = Fixtures.redis(REDIS.urlFor("limiter")).build()) {
            assertThatThrownBy(backend.get(key)::join).hasCauseInstanceOf(BackendException.PermissionDenied.class);
        }
    }

    @Test
    void aOneShotProbeGivesTheCauseAndTheFix() {
        assertThat(Fixtures.redis(REDIS.urlFor("both")).probe()).isEqualTo(FleetStatus.CONNECTED);

        FleetStatus refused =
                Fixtures.redis(REDIS.urlFor("cache")).prefix("team:").probe();
        assertThat(refused.state()).isEqualTo(State.REFUSED);
        assertThat(refused.fix()).endsWith(" ~team:* ~omnifeed:ratelimit:* +get +set");

        FleetStatus cacheOnly = Fixtures.redis(REDIS.urlFor("cache")).probe();
        assertThat(cacheOnly.state()).isEqualTo(State.CONNECTED);
        assertThat(cacheOnly.fix()).endsWith(" ~omnifeed:ratelimit:* +get +set");
    }

    private void assertOnMemory(Member member, String counted, String... said) {
        CacheKey other = Fixtures.newKey();
        assertThat(member.read(other)).isEmpty();
        member.store(other, "repeated");
        assertThat(member.readASecondLater(other)).isEqualTo("repeated");
        assertThat(member.backend.leases().claim(other, "").join()).isSameAs(Lease.UNSHARED);
        assertThatThrownBy(member.backend.purge(other, Fixtures.KEEP)::join).hasCauseInstanceOf(BackendException.class);
        assertThat(member.read(other)).isEmpty();

        Eventually.holds("the listener is told", () -> !member.backendChanges.isEmpty());
        assertThat(member.backendChanges).containsExactly("memory");
        assertThat(member.backend.name()).isEqualTo("memory");
        assertThat(member.metric("omnifeed_cache_backend")).isEqualTo(Map.of("memory", 1L));
        assertThat(member.errors()).isEqualTo(Map.of(counted, 1L));
        assertThat(member.faults).hasSize(1);
        assertThat(log.errors()).singleElement().asString().contains(said);
    }
}
