package io.fetchcache.backend.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.cache.Leases;
import io.fetchcache.cache.Leases.Claim;
import io.fetchcache.cache.Leases.Lease;
import io.fetchcache.domain.CacheKey;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.redis.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A member renews and polls only when its time is moved. Redis's expiry is real, so tests bring it about themselves. */
class LeasesTest {
    @AutoClose
    private static final RedisServer REDIS =
            RedisServer.start(RedisServer.user("cache", "~omnifeed:cache:* +get +set resetchannels"));

    @AutoClose
    private final Member first = Member.of(REDIS.urlFor("cache"));

    @AutoClose
    private final Member second = Member.of(REDIS.urlFor("cache"));

    private final CacheKey key = Fixtures.newKey();
    private final String leaseKey = "omnifeed:cache:lease:" + key.hash();

    @AfterEach
    void everyKeyExpires() {
        assertThat(REDIS.list("KEYS", "*" + key.hash() + "*"))
                .allSatisfy(each -> assertThat(REDIS.run("PTTL", each)).isNotEqualTo("-1"));
    }

    @Test
    void aWaiterHearsThatTheDocumentIsStored() {
        Lease lease = take(first);
        CompletableFuture<Claim> waiter = waitOn(second);

        lease.end(new Leases.Released()).join();

        assertThat(poll(second, waiter)).isEqualTo(new Leases.Released());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWaiterGetsTheWholeErrorEvenIfANewcomerHasBegunAfresh(boolean fallbackForbidden) {
        FetchException error = new FetchException(Reason.HTTP_429, "Slow down.\nReally: 東京.")
                .withUpstreamStatus(429)
                .withRetryAfter(Duration.ofSeconds(9));
        Lease lease = take(first);
        CompletableFuture<Claim> waiter = waitOn(second);

        lease.end(new Leases.Failed(error, fallbackForbidden)).join();
        take(first);

        Leases.Failed heard = (Leases.Failed) poll(second, waiter);
        assertThat(heard.error()).usingRecursiveComparison().isEqualTo(error);
        assertThat(heard.error()).hasMessage(error.getMessage());
        assertThat(heard.fallbackForbidden()).isEqualTo(fallbackForbidden);
    }

    @Test
    void anUnshareableResultSendsAllWaitersToFetchAtOnce() {
        Lease lease = take(first);
        List<CompletableFuture<Claim>> waiters = List.of(waitOn(second), waitOn(second));

        lease.end(new Leases.Unshareable()).join();

        assertThat(waiters)
                .allSatisfy(waiter -> assertThat(poll(second, waiter)).isSameAs(Lease.UNSHARED));
    }

    @Test
    void aLeaseThatIsNotRenewedRunsOutAndItsHolderDoesNotStore() {
        Lease dead = (Lease) first.backend.leases().claim(key, "").join();
        assertThat(Long.parseLong(REDIS.run("PTTL", leaseKey))).isLessThanOrEqualTo(2500);

        assertThat(poll(second, second.backend.leases().claim(key, ""))).isEqualTo(new Leases.Released());
        Lease heir = take(second);

        assertThat(heir).isNotSameAs(Lease.UNSHARED);
        assertThat(heir.holder().join()).isEqualTo(Leases.Holder.US);
        assertThat(dead.holder().join()).isEqualTo(Leases.Holder.ANOTHER);
    }

    @Test
    void aLeaseRenewsItselfAndIsTakenAgainIfItRanOutUnnoticed() {
        Lease lease = take(first);

        Eventually.holds("a renewal", () -> {
            first.time.advance(Duration.ofMillis(400));
            return Long.parseLong(REDIS.run("PTTL", leaseKey)) <= 2500;
        });
        REDIS.run("DEL", leaseKey);
        assertThat(lease.holder().join()).isEqualTo(Leases.Holder.UNKNOWN);

        Eventually.holds("the lease is taken again", () -> {
            first.time.advance(Duration.ofMillis(400));
            return REDIS.run("EXISTS", leaseKey).equals("1");
        });
    }

    @Test
    void aSeizedLeaseIsNeitherRenewedNorEndedByItsOldHolder() {
        Lease old = take(first);
        Lease seized = (Lease) second.backend.leases().seize(key, "").join();
        keep();
        String holder = REDIS.run("GET", leaseKey);

        first.time.advance(Duration.ofMillis(400));
        old.end(new Leases.Released()).join();
        assertThat(REDIS.run("GET", leaseKey)).isEqualTo(holder);
        seized.end(new Leases.Released()).join();

        REDIS.run("DEL", leaseKey);
        assertThat(old.holder().join()).as("also once the newer fetch is over").isEqualTo(Leases.Holder.ANOTHER);
    }

    @Test
    void nobodyWaitsForAFetchFromBeforeAPurge() {
        take(first);

        assertThat(second.backend.leases().claim(key, "a-token").join())
                .isInstanceOf(Lease.class)
                .isNotSameAs(Lease.UNSHARED);
    }

    @Test
    void aCancelledClaimGivesUpTheLeaseThatItWasTaking() {
        long setsBefore = REDIS.calls("set");
        REDIS.freeze();
        first.backend.leases().claim(key, "").cancel(false);
        REDIS.thaw();

        first.read(key);
        Eventually.holds("the lease is ended", () -> REDIS.calls("set") == setsBefore + 2);
        assertThat(REDIS.run("GET", leaseKey)).isEmpty();
    }

    @Test
    void closingGivesUpTheLeasesHeld() {
        take(first);

        first.close();

        assertThat(REDIS.run("GET", leaseKey)).isEmpty();
    }

    @Test
    void ofManyWhoClaimAtOnceOneIsGranted() {
        List<CompletableFuture<Claim>> claims = Stream.of(first, second, first, second, first, second)
                .map(member -> member.backend.leases().claim(key, ""))
                .toList();

        Lease lease = (Lease) CompletableFuture.anyOf(claims.toArray(CompletableFuture<?>[]::new))
                .join();
        // A round trip on each connection, after which every claim has been tried.
        Stream.of(first, second).forEach(member -> member.read(key));

        assertThat(lease).isNotSameAs(Lease.UNSHARED);
        assertThat(claims).filteredOn(CompletableFuture::isDone).hasSize(1);
    }

    private Lease take(Member member) {
        Lease lease = (Lease) poll(member, member.backend.leases().claim(key, ""));
        assertThat(lease).isNotSameAs(Lease.UNSHARED);
        keep();
        return lease;
    }

    /** So that the lease does not run out however slowly the test runs. */
    private void keep() {
        REDIS.run("PEXPIRE", leaseKey, "600000");
    }

    /** Returns once the claim has seen who holds the lease. */
    private CompletableFuture<Claim> waitOn(Member member) {
        long getsBefore = REDIS.calls("get");
        CompletableFuture<Claim> claim = member.backend.leases().claim(key, "");
        Eventually.holds("the holder is read", () -> REDIS.calls("get") > getsBefore);
        assertThat(claim).isNotDone();
        return claim;
    }

    private static Claim poll(Member member, CompletableFuture<Claim> claim) {
        Eventually.holds("the claim is answered", () -> {
            if (!claim.isDone()) {
                member.time.advance(Duration.ofMillis(10));
            }
            return claim.isDone();
        });
        return claim.join();
    }
}
