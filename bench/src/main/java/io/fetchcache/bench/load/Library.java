package io.fetchcache.bench.load;

import io.fetchcache.bench.agents.Article;
import io.fetchcache.bench.agents.Article.Script;
import io.fetchcache.bench.agents.Transport;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Replica;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Loopback hosts that serve any {@link Article} at a URL that spells it. */
final class Library implements AutoCloseable {
    private final List<Origin> hosts;
    private final CountDownLatch released = new CountDownLatch(1);

    /** @param stalled whether requests wait for {@link #release} */
    private Library(int hostCount, boolean stalled) {
        hosts = Stream.generate(Origin::start).limit(hostCount).toList();
        hosts.forEach(host -> host.serveOthers(exchange -> {
            if (stalled) {
                released.await();
            }
            String[] parts = exchange.getRequestURI().getPath().split("/", -1);
            new Article(parts[1], 0, Integer.parseInt(parts[2]), Script.valueOf(parts[3])).sendTo(exchange);
        }));
    }

    static Library prompt(int hosts) {
        return new Library(hosts, false);
    }

    /** Hosts that answer nothing until released. */
    static Library stalled(int hosts) {
        return new Library(hosts, true);
    }

    void release() {
        released.countDown();
    }

    String url(Article article) {
        return hosts.get(Math.floorMod(article.name().hashCode(), hosts.size()))
                .url("/" + article.name() + "/" + article.size() + "/" + article.script());
    }

    /** Asks for {@code article}, and counts how that ends. */
    CompletableFuture<Void> ask(Replica replica, Transport transport, Article article, Tally tally) {
        return tally.watch(transport.call(replica, url(article)), result -> article.isIn(result, 0));
    }

    int requests() {
        return hosts.stream().mapToInt(host -> host.requests().size()).sum();
    }

    @Override
    public void close() {
        hosts.forEach(Origin::close);
    }
}
