package io.fetchcache.engine.threads.reddit;

import static io.fetchcache.testing.threads.RedditJson.comment;
import static io.fetchcache.testing.threads.RedditJson.listing;
import static io.fetchcache.testing.threads.RedditJson.more;
import static io.fetchcache.testing.threads.RedditJson.thread;

import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.engine.threads.Fetching;
import io.fetchcache.testing.FakeTime;
import io.fetchcache.testing.threads.RedditReplay;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;

/** An engine with credentials, on fake time, against a Reddit on loopback. */
abstract class RedditFixture {
    static final String URL = "https://www.reddit.com/comments/p1";
    static final String PATH = "/comments/p1";

    final FakeTime time = new FakeTime();
    final RedditReplay reddit = new RedditReplay();
    final UpstreamClient client = Fetching.clientOn(time);
    final RedditEngine engine = withApp().build();

    final RedditEngine.Builder anonymous() {
        return RedditEngine.builder(client)
                .baseUrl(reddit.baseUrl())
                .clock(time)
                .timer(time);
    }

    final RedditEngine.Builder withApp() {
        return anonymous().credentials("app", "hush");
    }

    /** Serves a thread that shows comment "a" and collapses {@code count} more at the top level. */
    final List<String> serveCollapsed(int count) {
        List<String> ids = IntStream.range(0, count).mapToObj(i -> "m" + i).toList();
        reddit.serve(PATH, thread("p1", comment("a", "t3_p1", "first"), more("t3_p1", ids)));
        reddit.pool(listing(
                ids.stream().map(id -> comment(id, "t3_p1", "says " + id)).toArray(String[]::new)));
        return ids;
    }

    @AfterEach
    final void stop() {
        client.close();
        reddit.close();
    }
}
