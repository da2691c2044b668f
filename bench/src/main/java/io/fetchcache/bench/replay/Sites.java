package io.fetchcache.bench.replay;

import com.sun.net.httpserver.HttpExchange;
import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.bench.replay.Trace.Page;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** The trace's origins, for one contender, and a record of what they sent. */
final class Sites implements AutoCloseable {
    static final int OK = 200;
    static final int NOT_MODIFIED = 304;
    static final int UNAVAILABLE = 503;

    record Sent(Page page, Duration at, int status, long bytes) {}

    private final List<Origin> hosts =
            Stream.generate(Origin::start).limit(Trace.HOSTS).toList();
    private final Queue<Sent> sent = new ConcurrentLinkedQueue<>();
    private final Stopwatch clock;

    Sites(List<Page> pages, Stopwatch clock) {
        this.clock = clock;
        pages.forEach(page -> hosts.get(page.host()).serve("/" + page.id(), exchange -> answer(page, exchange)));
    }

    static Article article(Page page, int edition) {
        return new Article(Integer.toString(page.id()), edition, page.size());
    }

    static boolean isDown(Page page, Duration at) {
        return page.host() == Trace.FAILING_HOST
                && at.compareTo(Trace.OUTAGE_START) >= 0
                && at.compareTo(Trace.OUTAGE_END) < 0;
    }

    String url(Page page) {
        return hosts.get(page.host()).url("/" + page.id());
    }

    List<Sent> sent() {
        return List.copyOf(sent);
    }

    private void answer(Page page, HttpExchange exchange) throws IOException, InterruptedException {
        Thread.sleep(Trace.ORIGIN_LATENCY.toMillis());
        Duration now = clock.elapsed();
        int edition = page.editionAt(now);
        String etag = "\"" + edition + "\"";
        int status = isDown(page, now)
                ? UNAVAILABLE
                : etag.equals(exchange.getRequestHeaders().getFirst("If-None-Match")) ? NOT_MODIFIED : OK;
        if (page.hasValidator() && status != UNAVAILABLE) {
            exchange.getResponseHeaders().set("ETag", etag);
        }
        if (page.policy() != Trace.Policy.SILENT && status != UNAVAILABLE) {
            exchange.getResponseHeaders().set("Cache-Control", page.policy().cacheControl);
        }
        if (status == OK) {
            sent.add(new Sent(page, now, status, article(page, edition).sendTo(exchange)));
        } else {
            sent.add(new Sent(page, now, status, 0));
            exchange.sendResponseHeaders(status, -1);
        }
    }

    @Override
    public void close() {
        hosts.forEach(Origin::close);
    }
}
