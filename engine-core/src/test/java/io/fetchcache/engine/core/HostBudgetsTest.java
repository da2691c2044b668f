package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.failureOf;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.HostGate;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Permit;
import io.fetchcache.testing.FakeTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostBudgetsTest {
    private static final Duration PATIENCE = ofSeconds(10);
    private static final HostBudget TWO_AT_ONCE = new HostBudget(2, Duration.ZERO);
    private static final HostBudget SPACED = new HostBudget(100, ofSeconds(4));

    private final FakeTime time = new FakeTime();
    private final HostBudgets budgets = new HostBudgets(100, 8, HostGate.OPEN, time, time);

    @ParameterizedTest
    @CsvSource({
        "http://a.example:80/, a.example",
        "https://A.example./x, a.example",
        "https://a.example:80/, a.example:80",
        "http://[::1]:81/, [::1]:81"
    })
    void aHostIsItsNameAndAnyUnusualPort(String url, String host) {
        assertThat(HostBudget.hostOf(HttpUrl.get(url))).isEqualTo(host);
    }

    @Test
    void turnsComeInOrderAsOthersEndAndSkipThoseWhoLeft() {
        List<CompletableFuture<Permit>> turns = ask(budgets, "a", TWO_AT_ONCE, 5);
        assertThat(granted(turns)).isEqualTo(2);

        turns.get(2).cancel(false);
        turns.get(0).join().close();
        turns.get(0).join().close();

        assertThat(turns.get(3)).isCompleted();
        assertThat(turns.get(4)).isNotDone();
    }

    @Test
    void requestsAreSpacedAndOneThatCouldNotStartInTimeIsToldAtOnce() {
        List<CompletableFuture<Permit>> turns = ask(budgets, "a", SPACED, 4);

        assertThat(failureOf(turns.get(3)).reason()).isEqualTo(Reason.QUOTA_EXHAUSTED);
        assertThat(failureOf(turns.get(3)).retryAfterSeconds()).hasValue(12);
        time.advance(Duration.ofMillis(3999));
        assertThat(granted(turns)).isEqualTo(1);
        time.advance(Duration.ofMillis(1));
        assertThat(granted(turns)).isEqualTo(2);
    }

    @Test
    void aRedirectGoesFirstAndWhoeverThatMakesTooLateIsToldAtOnce() {
        List<CompletableFuture<Permit>> turns = ask(budgets, "a", SPACED, 3);

        CompletableFuture<Permit> redirect = budgets.acquireForRedirect("a", SPACED, PATIENCE);

        assertThat(turns.get(2)).isCompletedExceptionally();
        time.advance(ofSeconds(4));
        assertThat(redirect).isCompleted();
        assertThat(turns.get(1)).isNotDone();
        time.advance(ofSeconds(4));
        assertThat(turns.get(1)).isCompleted();
    }

    @Test
    void aWaiterBehindStalledRequestsGivesUp() {
        List<CompletableFuture<Permit>> turns = ask(budgets, "a", TWO_AT_ONCE, 3);

        time.advance(PATIENCE);

        assertThat(failureOf(turns.get(2)).reason()).isEqualTo(Reason.QUOTA_EXHAUSTED);
        assertThat(budgets.fetchesInFlight()).isEqualTo(2);
    }

    @Test
    void aLongHoldTurnsWaitersAwayAtOnceAndAShorterOneDoesNotEndIt() {
        List<CompletableFuture<Permit>> turns = ask(budgets, "a", TWO_AT_ONCE, 3);

        budgets.hold("a", ofSeconds(60)).join();
        budgets.hold("a", ofSeconds(1)).join();

        assertThat(failureOf(turns.get(2)).reason()).isEqualTo(Reason.HTTP_429);
        assertThat(budgets.heldHosts()).containsExactly(new HeldHost("a", ofSeconds(60)));
    }

    @Test
    void crowdedHostsAreRefusedAndLeaveRoomForAnother() {
        HostBudget unlimited = new HostBudget(5000, Duration.ZERO);
        List<CompletableFuture<Permit>> first = ask(budgets, "slow1", unlimited, 5000);
        List<CompletableFuture<Permit>> second = ask(budgets, "slow2", unlimited, 5000);

        assertThat(failureOf(first.get(50)).reason()).isEqualTo(Reason.OVERLOADED);
        assertThat(budgets.fetchesInFlight()).isEqualTo(75);
        assertThat(granted(first) + granted(second)).isEqualTo(6);
        assertThat(budgets.acquire("quick", unlimited, PATIENCE)).isCompleted();
    }

    @Test
    void aFreedConnectionGoesToTheHostThatHadNone() {
        List<CompletableFuture<Permit>> turns = IntStream.range(0, 10)
                .mapToObj(n -> budgets.acquire("host" + n, TWO_AT_ONCE, PATIENCE))
                .toList();
        CompletableFuture<Permit> again = budgets.acquire("host0", TWO_AT_ONCE, PATIENCE);
        assertThat(granted(turns)).isEqualTo(8);

        turns.get(0).join().close();

        assertThat(turns.get(8)).isCompleted();
        assertThat(again).isNotDone();
        time.advance(PATIENCE);
        assertThat(failureOf(turns.get(9)).reason()).isEqualTo(Reason.OVERLOADED);
    }

    @Test
    void idleHostsAreForgotten() {
        budgets.acquire("a", SPACED, PATIENCE).join().close();
        budgets.hold("b", ofSeconds(5)).join();
        assertThat(budgets.hostsTracked()).isEqualTo(2);

        time.advance(ofSeconds(5));

        assertThat(budgets.hostsTracked()).isZero();
    }

    @Test
    void replicasShareSpacingAndHoldsThroughTheGate() {
        HostGate gate = new SharedGate();
        HostBudgets one = new HostBudgets(100, 8, gate, time, time);
        HostBudgets other = new HostBudgets(100, 8, gate, time, time);

        assertThat(one.acquire("a", SPACED, PATIENCE)).isCompleted();
        CompletableFuture<Permit> second = other.acquire("a", SPACED, PATIENCE);
        assertThat(second).isNotDone();
        time.advance(ofSeconds(4));
        assertThat(second).isCompleted();

        one.hold("b", ofSeconds(60)).join();
        assertThat(failureOf(other.acquire("b", SPACED, PATIENCE)).retryAfterSeconds())
                .hasValue(60);
    }

    @Test
    void racingCallersAllGetTheirTurnAndLeaveNothingBehind() {
        ExecutorService threads = Executors.newFixedThreadPool(6);
        List<CompletableFuture<Void>> callers = IntStream.range(0, 6)
                .mapToObj(caller -> CompletableFuture.runAsync(
                        () -> {
                            for (int i = 0; i < 1000; i++) {
                                CompletableFuture<Permit> asked = budgets.acquire("a", TWO_AT_ONCE, PATIENCE);
                                if (i % 3 != 0 || !asked.cancel(false)) {
                                    asked.join().close();
                                }
                            }
                        },
                        threads))
                .toList();
        callers.forEach(CompletableFuture::join);
        threads.shutdown();

        assertThat(budgets.fetchesInFlight()).isZero();
        assertThat(budgets.hostsTracked()).isZero();
    }

    private static List<CompletableFuture<Permit>> ask(HostBudgets from, String host, HostBudget budget, int times) {
        return Stream.generate(() -> from.acquire(host, budget, PATIENCE))
                .limit(times)
                .toList();
    }

    private static long granted(List<CompletableFuture<Permit>> turns) {
        return turns.stream()
                .filter(turn -> turn.isDone() && !turn.isCompletedExceptionally())
                .count();
    }

    private final class SharedGate implements HostGate {
        private final Map<String, Instant> nextTurns = new HashMap<>();
        private final Map<String, Duration> holds = new HashMap<>();

        @Override
        public CompletableFuture<Turn> tryTurn(String host, Duration spacing) {
            Instant next = nextTurns.getOrDefault(host, Instant.EPOCH);
            if (holds.containsKey(host)) {
                return CompletableFuture.completedFuture(new Turn.Held(holds.get(host)));
            }
            if (next.isAfter(time.instant())) {
                return CompletableFuture.completedFuture(new Turn.TooSoon(Duration.between(time.instant(), next)));
            }
            nextTurns.put(host, time.instant().plus(spacing));
            return CompletableFuture.completedFuture(new Turn.Go());
        }

        @Override
        public CompletableFuture<Void> hold(String host, Duration length) {
            holds.put(host, length);
            return CompletableFuture.completedFuture(null);
        }
    }
}
