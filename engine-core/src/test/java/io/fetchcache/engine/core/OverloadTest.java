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
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Permit;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.Origin;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverloadTest {
    private static final int MIB = 1 << 20;

    @AutoClose
    private final Origin origin = Origin.start();
    /** Room for one conversion of a 3 MiB text at a time. */
    private final MemoryBudget memory = new MemoryBudget(46 * MIB);

    private final FakeTime time = new FakeTime();

    @AutoClose
    private final UpstreamClient client =
            onLoopback().memory(memory).clock(time).timer(time).build();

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
    void largePagesWaitOffTheHeapAndWithoutTheirHostsTurnsWhileSmallOnesPass() {
        String large =
                IntStream.range(0, 400_000).mapToObj(n -> "%07d ".formatted(n)).collect(Collectors.joining());
        origin.serve("/large", Answer.text(large));
        Permit others = memory.reserve(Long.MAX_VALUE).join();

        List<CompletableFuture<String>> waiting = Stream.generate(() -> text(client, origin.url("/large")))
                .limit(6)
                .toList();

        Eventually.holds("all are downloaded", () -> client.bytesInFlight() == 6L * large.length());
        assertThat(memory.used()).isEqualTo(memory.maxReservation());
        assertThat(text(client, origin.serve("/small", Answer.text("small"))).join())
                .isEqualTo("small");
        assertThat(waiting).noneMatch(CompletableFuture::isDone);

        waiting.get(0).cancel(false);
        assertThat(client.bytesInFlight()).isEqualTo(5L * large.length());
        others.close();
        assertThat(waiting.subList(1, 6)).allMatch(page -> page.join().equals(large));
        awaitIdle(client);
        assertThat(memory.used()).isZero();
    }

    @Test
    void workWaitsForMemoryUntilShortlyBeforeItsDeadline() {
        memory.reserve(Long.MAX_VALUE).join();
        CompletableFuture<String> work = client.session("page", TIMEOUT).convert(20 * MIB, () -> "converted");

        time.advance(Duration.ofSeconds(26));
        assertThat(work).isNotDone();
        time.advance(Duration.ofSeconds(1));

        assertThat(failureOf(work).reason()).isEqualTo(Reason.OVERLOADED);
    }

    @Test
    void aReaderThatOutgrowsTheFreeMemoryIsRunAgainWhenThereIsRoomEvenIfItHidTheRefusal() {
        Permit others = memory.reserve(30 * MIB).join();
        AtomicInteger runs = new AtomicInteger();
        UpstreamRequest request = UpstreamRequest.get(origin.serve("/", Answer.text("packed")));

        CompletableFuture<String> result = client.session("page", TIMEOUT).sendMetered(request, (response, own) -> {
            Throwable refusal = catchThrowable(() -> own.require(15 * MIB));
            runs.incrementAndGet();
            return refusal == null ? response.utf8() : "a part";
        });

        Eventually.holds("it has given up its memory", () -> runs.get() == 1 && memory.used() == 30 * MIB + 6);
        assertThat(result).isNotDone();
        others.close();
        assertThat(result.join()).isEqualTo("packed");
        assertThat(origin.requests()).hasSize(1);
    }

    @Test
    void withNoTemporaryDirectoryOnlyBodiesThatNeedOneFail(@TempDir Path folder) {
        try (UpstreamClient diskless = onLoopback()
                .memory(memory)
                .temporaryDirectory(folder.resolve("missing"))
                .build()) {
            assertThat(failureOf(text(diskless, origin.serve("/large", Answer.text("x".repeat(3 * MIB))))))
                    .hasMessageContaining("java.io.tmpdir");
            assertThat(text(diskless, origin.serve("/small", Answer.text("small")))
                            .join())
                    .isEqualTo("small");
            awaitIdle(diskless);
        }
    }

    @Test
    void cancelledWorkKeepsItsMemoryUntilItHasStopped() {
        Semaphore begun = new Semaphore(0);
        Semaphore finish = new Semaphore(0);
        CompletableFuture<String> work = client.session("page", TIMEOUT).convert(20 * MIB, () -> {
            begun.release();
            finish.acquireUninterruptibly();
            return "late";
        });
        begun.acquireUninterruptibly();

        work.cancel(false);

        assertThat(memory.used()).isEqualTo(20 * MIB);
        finish.release();
        Eventually.holds("the memory is free", () -> memory.used() == 0);
    }

    @Test
    void whatCouldNeverFitIsRefusedForGood() {
        FetchException refusal = failureOf(text(client, origin.serve("/", Answer.html("<b>".repeat(MIB / 2)))));

        assertThat(refusal).hasMessageContaining("-Xmx");
        assertThat(refusal.retryable()).isFalse();
        awaitIdle(client);
    }

    @Test
    void aBodyLargerThanTheWholeBudgetIsRefusedBeforeAReaderCanLoadIt() {
        try (UpstreamClient tiny = onLoopback().memory(new MemoryBudget(MIB)).build()) {
            UpstreamRequest request = UpstreamRequest.get(origin.serve("/", Answer.text("x".repeat(2 * MIB))));

            FetchException refusal = failureOf(
                    tiny.session("page", TIMEOUT).sendMetered(request, (response, own) -> response.bytes().length));

            assertThat(refusal).hasMessageContaining("-Xmx");
            assertThat(refusal.retryable()).isFalse();
            awaitIdle(tiny);
        }
    }

    @Test
    void aConversionThatNobodyWaitsForStopsAtItsNextCheckpointAndIsNotInterrupted() throws InterruptedException {
        CountDownLatch begun = new CountDownLatch(1);
        CountDownLatch cancelled = new CountDownLatch(1);
        CompletableFuture<Throwable> ended = new CompletableFuture<>();
        CompletableFuture<Boolean> conversion = client.session("page", TIMEOUT).convertMetered(0, memory -> {
            begun.countDown();
            return ended.complete(catchThrowable(() -> {
                cancelled.await();
                memory.conversionBudget().checkpoint();
            }));
        });
        begun.await();

        conversion.cancel(false);
        cancelled.countDown();

        assertThat(ended.join()).isInstanceOf(FetchException.class).hasMessage("The conversion was stopped.");
    }

    @Test
    void aRequestWithItsOwnTimeoutLeavesTheSessionTimeForTheNext() {
        origin.stall("/slow", Answer.text("late"));
        UpstreamSession session = client.session("page", TIMEOUT);
        UpstreamRequest next = UpstreamRequest.get(origin.serve("/", Answer.text("next")));
        CompletableFuture<String> slow =
                session.send(UpstreamRequest.get(origin.url("/slow")), Duration.ofSeconds(5), UpstreamResponse::utf8);

        time.advance(Duration.ofSeconds(5));

        assertThat(failureOf(slow)).hasMessageContaining("within 5.0 s");
        assertThat(session.send(next, UpstreamResponse::utf8).join()).isEqualTo("next");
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
