package io.fetchcache.support;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class FuturesTest {
    private final CompletableFuture<String> first = new CompletableFuture<>();
    private final CompletableFuture<String> second = new CompletableFuture<>();
    private final CompletableFuture<Void> alarm = new CompletableFuture<>();
    private final FetchException failure = new FetchException(Reason.TIMEOUT, "Too slow.");

    @Test
    void cancellingAChainCancelsItsFirstStepAndStartsNoOther() {
        CompletableFuture<String> chain = Futures.recover(
                Futures.map(first, String::strip), cancelled -> second.completeAsync(() -> "ran", Runnable::run));

        chain.cancel(false);

        assertThat(first).isCancelled();
        assertThat(second).isNotDone();
    }

    @Test
    void cancellingAChainCancelsTheStepThatIsRunning() {
        CompletableFuture<String> chain = Futures.then(first, value -> second);
        first.complete("done");

        chain.cancel(false);

        assertThat(second).isCancelled();
    }

    @Test
    void aStepThatThrowsFailsTheChainWithItsOwnException() {
        CompletableFuture<String> chain = Futures.then(first, value -> {
            throw failure;
        });
        first.complete("done");

        assertThat(chain.handle((value, thrown) -> FetchException.from(thrown))).isCompletedWithValue(failure);
    }

    @Test
    void aDeadlineFailsTheResultAndCancelsTheWork() {
        CompletableFuture<String> limited = Futures.within(Duration.ofSeconds(1), delay -> alarm, first, () -> failure);

        alarm.complete(null);

        assertThat(limited.handle((value, thrown) -> thrown)).isCompletedWithValue(failure);
        assertThat(first).isCancelled();
    }

    @Test
    void workThatEndsInTimeFreesItsTimer() {
        CompletableFuture<String> limited = Futures.within(Duration.ofSeconds(1), delay -> alarm, first, () -> failure);

        first.complete("done");

        assertThat(limited).isCompletedWithValue("done");
        assertThat(alarm).isCancelled();
    }

    @Test
    void whatAnActionThrowsIsReported() throws InterruptedException {
        IllegalStateException bug = new IllegalStateException();
        CompletableFuture<Throwable> reported = new CompletableFuture<>();
        Thread thread = new Thread(() -> Futures.whenDone(CompletableFuture.completedFuture(1), (value, failure) -> {
            throw bug;
        }));
        thread.setUncaughtExceptionHandler((where, thrown) -> reported.complete(thrown));

        thread.start();
        thread.join();

        assertThat(reported).isCompletedWithValue(bug);
    }
}
