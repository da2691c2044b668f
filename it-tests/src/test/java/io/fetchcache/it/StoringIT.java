package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the server stores in memory, and what it says about it. */
class StoringIT {
    private static final int BUDGET = 4 << 20;

    @AutoClose
    private static final Origin origin = Origin.start();

    @AutoClose
    private static final Replica server = Product.onLoopback()
            .with("OMNIFEED_CACHE_MAX_BYTES", Integer.toString(BUDGET))
            .with("OMNIFEED_CACHE_MAX_ITEM_BYTES", Integer.toString(BUDGET / 4))
            .serve();

    @Test
    void aMissIsFollowedByHitsUntilABypassStoresSomethingNewer() {
        Instant start = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        double hitsBefore = server.metric("omnifeed_cache_requests_total", "result=hit");
        String url = origin.serve("/news", Answer.text("first"));
        Response miss = server.fetch(url);
        origin.serve("/news", Answer.text("second"));
        Response hit = server.fetch(url + "?utm_source=mail");
        Response bypass = server.fetch(url, "no_cache=true");
        Response laterHit = server.fetch(url);

        assertThat(List.of(miss, hit, bypass, laterHit))
                .map(reply -> reply.metadata("cache") + " " + reply.text())
                .containsExactly("miss first", "hit first", "bypass second", "hit second");
        assertThat(Instant.parse(miss.metadata("cached_at"))).isBetween(start, Instant.now());
        assertThat(hit.metadata("cached_at")).isEqualTo(miss.metadata("cached_at"));
        assertThat(laterHit.metadata("cached_at")).isEqualTo(bypass.metadata("cached_at"));
        assertThat(hit.metadata("source")).isEqualTo(url + "?utm_source=mail");
        assertThat(origin.requests("/news")).hasSize(2);
        assertThat(server.metric("omnifeed_cache_requests_total", "result=hit")).isEqualTo(hitsBefore + 2);
    }

    @Test
    void anErrorOrAnEmptyPageIsFetchedAgainByTheNextCaller() {
        String url = origin.serve("/flaky", Answer.status(500));
        assertThat(server.fetch(url).errorCode()).isEqualTo("upstream_error");
        origin.serve("/flaky", Answer.html("<html><body></body></html>"));
        assertThat(server.fetch(url).errorCode()).isEqualTo("thin_content");
        origin.serve("/flaky", Answer.text("well again"));

        Response reply = server.fetch(url);

        assertThat(reply.text()).isEqualTo("well again");
        assertThat(reply.metadata("cache")).isEqualTo("miss");
    }

    @Test
    void aDocumentOverTheItemCapIsServedWithNoCachedAt() {
        String url = origin.serve("/large", Answer.text("a line of text\n".repeat(BUDGET / 40)));

        for (int i = 0; i < 2; i++) {
            Response reply = server.fetch(url, "max_chars=14");
            assertThat(reply.text()).isEqualTo("a line of text");
            assertThat(reply.metadata("cache")).isEqualTo("miss");
            assertThat(reply.metadata("cached_at")).isEmpty();
        }
    }

    @Test
    void memoryStaysWithinItsBoundWhileTenTimesThatMuchPassesThrough() {
        String url = origin.serve("/bulk", Answer.text("fifteen letters\n".repeat(BUDGET / 16 / 10)));
        server.fetch(url, "max_chars=1");
        long heapBefore = LiveHeap.bytesOf(server);

        for (int n = 0; n < 100; n++) {
            assertThat(server.fetch(url + "?n=" + n, "max_chars=1").metadata("cache"))
                    .isEqualTo("miss");
            assertThat(server.fetch(url + "?n=" + n, "max_chars=1").metadata("cache"))
                    .isEqualTo("hit");
            if (n % 10 == 9) {
                assertThat(server.metric("omnifeed_cache_bytes")).isBetween(BUDGET / 2.0, (double) BUDGET);
            }
        }

        assertThat(LiveHeap.bytesOf(server) - heapBefore).isLessThan(BUDGET * 3L / 2);
    }
}
