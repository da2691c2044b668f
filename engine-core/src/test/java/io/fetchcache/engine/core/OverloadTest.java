package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.TIMEOUT;
import static io.fetchcache.engine.core.Fetching.awaitIdle;
import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OverloadTest {
    private static final int MIB = 1 << 20;

    @AutoClose
    private final Origin origin = Origin.start();
    /** Room for 7.5 MiB of large bodies, and for one conversion of 30 MiB. */
    @AutoClose
    private final UpstreamClient client = onLoopback().heapBytes(50 * MIB).build();

    @Test
    void thousandsOfCallersOfAStalledHostCostFourConnectionsAndDelayNobody() {
        origin.stall("/slow", Answer.text("late"));
        origin.serve("/quick", Answer.text("quick"));
        List<CompletableFuture<String>> stalled = Stream.generate(() -> text(client, origin.url("/slow")))
                .limit(5000)
                .toList();

        List<CompletableFuture<String>> others = IntStream.range(0, 50)
                .mapToObj(n -> text(client, at(n, "/quick")))
                .toList();

        assertThat(others).allSatisfy(other -> assertThat(other.join()).isEqualTo("quick"));
        Eventually.holds("four requests arrive", () -> origin.requests("/slow").size() == 4);
        assertThat(failureOf(stalled.get(4999)).reason()).isEqualTo(Reason.OVERLOADED);
        for (int i = stalled.size() - 1; i >= 0; i--) {
            stalled.get(i).cancel(false);
        }
        awaitIdle(client);
        assertThat(origin.requests("/slow")).hasSize(4);
    }

    @Test
    void largeBodiesAreBoundedUntilConvertedAndSmallOnesPassThem() throws InterruptedException {
        origin.serve("/large", Answer.text("x".repeat(3 * MIB)));
        origin.serve("/small", Answer.text("small"));
        Semaphore converting = new Semaphore(0);
        Semaphore finish = new Semaphore(0);
        Function<Integer, CompletableFuture<Long>> fetchLarge =
                host -> client.session("page", TIMEOUT).send(UpstreamRequest.get(at(host, "/large")), response -> {
                    converting.release();
                    finish.acquireUninterruptibly();
                    return response.size();
                });
        CompletableFuture<Long> first = fetchLarge.apply(1);
        converting.acquire();
        CompletableFuture<Long> second = fetchLarge.apply(2);
        Eventually.holds("both bodies are in memory", () -> client.bytesInFlight() == 6 * MIB);

        assertThat(failureOf(fetchLarge.apply(3)).reason()).isEqualTo(Reason.OVERLOADED);
        assertThat(text(client, origin.url("/small")).join()).isEqualTo("small");
        assertThat(converting.availablePermits())
                .as("conversions begun beside the first")
                .isZero();

        first.cancel(false);
        assertThat(converting.availablePermits())
                .as("while the reader still runs")
                .isZero();
        finish.release(2);
        assertThat(second.join()).isEqualTo(3 * MIB);
        awaitIdle(client);
    }

    @Test
    void whatCouldNeverFitIsRefusedForGood() {
        FetchException refusal = failureOf(text(client, origin.serve("/", Answer.html("<b>".repeat(MIB / 3)))));

        assertThat(refusal).hasMessageContaining("-Xmx");
        assertThat(refusal.retryable()).isFalse();
        awaitIdle(client);
    }

    @Test
    void aConversionThatNobodyWaitsForIsInterrupted() throws InterruptedException {
        CountDownLatch begun = new CountDownLatch(1);
        CompletableFuture<Throwable> ended = new CompletableFuture<>();
        CompletableFuture<Boolean> conversion = client.session("page", TIMEOUT).convert(0, () -> {
            begun.countDown();
            return ended.complete(catchThrowable(new CountDownLatch(1)::await));
        });
        begun.await();

        conversion.cancel(false);

        assertThat(ended.join()).isInstanceOf(InterruptedException.class);
    }

    @Test
    void aRequestWithItsOwnTimeoutLeavesTheSessionTimeForTheNext() {
        origin.stall("/slow", Answer.text("late"));
        FakeTime time = new FakeTime();
        try (UpstreamClient timed = onLoopback().clock(time).timer(time).build()) {
            UpstreamSession session = timed.session("page", TIMEOUT);
            CompletableFuture<String> slow = session.send(
                    UpstreamRequest.get(origin.url("/slow")), Duration.ofSeconds(5), UpstreamResponse::utf8);

            time.advance(Duration.ofSeconds(5));

            assertThat(failureOf(slow)).hasMessageContaining("within 5.0 s");
            assertThat(session.send(UpstreamRequest.get(origin.serve("/", Answer.text("next"))), UpstreamResponse::utf8)
                            .join())
                    .isEqualTo("next");
        }
    }

    @Test
    void closingFailsWhatIsOpenOrWaiting() throws InterruptedException {
        Origin.Stall stall = origin.stall("/", Answer.text("late"));
        List<CompletableFuture<String>> fetches =
                Stream.generate(() -> text(client, origin.url("/"))).limit(6).toList();
        stall.awaitArrival();

        client.close();

        assertThat(fetches)
                .allSatisfy(fetch -> assertThat(failureOf(fetch).reason()).isEqualTo(Reason.CANCELED));
    }

    private String at(int host, String path) {
        return "http://host" + host + ".example:" + origin.port() + path;
    }
}
