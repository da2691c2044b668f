package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import io.fetchcache.testing.Replica.Response;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What happens to an entry after its lifetime, which here is over before anyone can ask again. */
class ExpiryIT {
    @AutoClose
    private static final Origin origin = Origin.start();

    @AutoClose
    private static final Replica server =
            Product.onLoopback().with("OMNIFEED_CACHE_TTL_PAGES", "1us").serve();

    @Test
    void anUnchangedPageCostsOneConditionalRequestAndAChangedOneIsNewAtOnce() {
        String url = origin.serve("/tides", Answer.text("high").withHeader("ETag", "\"1\""));
        server.fetch(url);
        // The origin answers 304 by the tag alone, so this text would show if anything were downloaded.
        origin.serve("/tides", Answer.text("never sent").withHeader("ETag", "\"1\""));
        Response unchanged = server.fetch(url);
        origin.serve("/tides", Answer.text("low").withHeader("ETag", "\"2\""));
        Response changed = server.fetch(url);

        assertThat(List.of(unchanged, changed))
                .map(reply -> reply.metadata("cache") + " " + reply.text())
                .containsExactly("revalidated high", "miss low");
        assertThat(origin.requests("/tides"))
                .map(request -> request.headers().getFirst("If-None-Match"))
                .containsExactly(null, "\"1\"", "\"1\"");
        assertThat(server.metric("omnifeed_cache_revalidated_total")).isOne();
    }

    @Test
    void withTheOriginDownAReaderGetsTheStaleCopyAndItsAgeUnlessItAskedForANewOne() {
        String url = origin.serve("/down", Answer.text("the old text"));
        server.fetch(url);
        origin.serve("/down", Answer.status(500));

        Response stale = server.fetch(url);
        Response bare = server.send(server.request("/v1/fetch?url=" + url).header("Accept", "text/markdown"))
                .join();

        assertThat(stale.text()).isEqualTo("the old text");
        assertThat(stale.metadata("cache")).isEqualTo("stale");
        assertThat(stale.metadata("notice")).contains("stale", "HTTP 500");
        assertThat(bare.body()).matches("> Note: this is a stale copy from \\d+ seconds? ago.*\n\nthe old text");
        assertThat(server.fetch(url, "max_age=3600").errorCode()).isEqualTo("upstream_error");
        assertThat(server.fetch(url, "no_cache=true").errorCode()).isEqualTo("upstream_error");
    }

    @Test
    void aDeletedPageDoesNotComeBackWhenTheOriginThenFails() {
        String url = origin.serve("/deleted", Answer.text("the old text"));
        server.fetch(url);
        origin.serve("/deleted", Answer.status(404));
        assertThat(server.fetch(url).errorCode()).isEqualTo("not_found");

        origin.serve("/deleted", Answer.status(503));

        assertThat(server.fetch(url).errorCode()).isEqualTo("upstream_error");
    }

    @Test
    void aReaderGetsTheNextWindowOfItsOwnVersionOrIsToldThatItChanged() {
        String url = origin.serve("/edited", Answer.text("aaaaAAAA"));
        String version = "version=" + server.fetch(url, "max_chars=4").metadata("version");
        origin.serve("/edited", Answer.text("bbbbBBBB"));

        assertThat(server.fetch(url, "start_char=4", version).text()).isEqualTo("AAAA");
        assertThat(origin.requests("/edited")).hasSize(1);

        assertThat(server.fetch(url).text()).isEqualTo("bbbbBBBB");
        Response tooLate = server.fetch(url, "start_char=4", version);
        assertThat(tooLate.status()).isEqualTo(409);
        assertThat(tooLate.errorCode()).isEqualTo("content_changed");
    }
}
