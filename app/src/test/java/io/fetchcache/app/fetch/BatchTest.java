package io.fetchcache.app.fetch;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.Dispatcher;
import io.fetchcache.domain.Document;
import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.FetchRequest;
import io.fetchcache.domain.Reason;
import io.fetchcache.support.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchTest {
    private static final Document PAGE = Document.markdown("text");

    private final List<String> asked = new ArrayList<>();
    private final List<Duration> pauses = new ArrayList<>();
    private final Timer instant = pause -> {
        pauses.add(pause);
        return completedFuture(null);
    };

    @Test
    void aSlowHostTakesOnlyItsShareAndHoldsUpNoOther() throws InterruptedException {
        Dispatcher dispatcher = request -> {
            asked.add(request.url());
            return request.url().contains("slow") ? new CompletableFuture<>() : completedFuture(PAGE);
        };
        Batch batch = new Batch(
                targets(Stream.concat(pages("slow.test", 100), pages("quick.test", 100))), dispatcher, instant, 16, 4);

        for (int i = 0; i < 100; i++) {
            assertThat(batch.next().target().host()).isEqualTo("quick.test");
        }

        assertThat(asked).filteredOn(url -> url.contains("slow")).hasSize(4);
    }

    @Test
    void startsNoMoreThanItsLimitAtOnce() throws InterruptedException {
        Dispatcher dispatcher = request -> {
            asked.add(request.url());
            return completedFuture(PAGE);
        };
        Stream<String> hosts = IntStream.range(0, 50).mapToObj(i -> "https://h" + i + ".test/");

        new Batch(targets(hosts), dispatcher, instant, 16, 4);

        assertThat(asked).hasSize(16);
    }

    @ParameterizedTest
    @EnumSource(names = {"OVERLOADED", "QUOTA_EXHAUSTED"})
    void waitsOutOurOwnLimitsButAlwaysEnds(Reason reason) throws InterruptedException {
        Batch batch = new Batch(targets(pages("a.test", 2)), failing(12, reason, Duration.ofSeconds(2)), instant, 1, 1);

        assertThat(batch.next().fetch()).isCompletedExceptionally();
        assertThat(batch.next().fetch()).isCompletedWithValue(PAGE);
        assertThat(pauses).hasSize(11).startsWith(Duration.ofSeconds(2)).contains(Duration.ofSeconds(32));
    }

    @Test
    void aListWaitsOutAShortHoldButNotForEver() throws InterruptedException {
        Batch batch = new Batch(
                targets(pages("a.test", 2)), failing(4, Reason.HTTP_429, Duration.ofSeconds(5)), instant, 1, 1);

        assertThat(batch.next().fetch()).isCompletedExceptionally();
        assertThat(batch.next().fetch()).isCompletedWithValue(PAGE);
    }

    @Test
    void aLongHoldFailsAtOnce() throws InterruptedException {
        Batch batch =
                new Batch(targets(pages("a.test", 2)), failing(1, Reason.HTTP_429, Duration.ofHours(1)), instant, 1, 1);

        assertThat(batch.next().fetch()).isCompletedExceptionally();
        assertThat(pauses).isEmpty();
    }

    private Dispatcher failing(int times, Reason reason, Duration retryAfter) {
        return request -> {
            asked.add(request.url());
            return asked.size() > times
                    ? completedFuture(PAGE)
                    : failedFuture(new FetchException(reason, "Later.").withRetryAfter(retryAfter));
        };
    }

    private static Stream<String> pages(String host, int count) {
        return IntStream.range(0, count).mapToObj(i -> "https://" + host + "/" + i);
    }

    private static List<ListedUrl> targets(Stream<String> urls) {
        return urls.map(url -> ListedUrl.of(FetchRequest.of(url), request -> completedFuture(PAGE)))
                .toList();
    }
}
