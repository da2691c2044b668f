package io.fetchcache.backend.redis;

import io.fetchcache.support.Timer;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Transports;
import io.netty.channel.EventLoopGroup;
import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.StreamSupport;

/** A timer that fires only once each of a client's I/O threads has had a turn, and so could have read a reply. */
final class EventLoopTimer implements Timer {
    private final EventLoopGroup loops;

    /** For a client that has connected. It holds its threads from then on, so the reference taken here is not kept. */
    @SuppressWarnings("FutureReturnValueIgnored")
    EventLoopTimer(ClientResources resources) {
        loops = resources.eventLoopGroupProvider().allocate(Transports.eventLoopGroupClass());
        resources.eventLoopGroupProvider().release(loops, 0, 0, TimeUnit.SECONDS);
    }

    @Override
    public CompletableFuture<Void> after(Duration delay) {
        return CompletableFuture.allOf(StreamSupport.stream(loops.spliterator(), false)
                .map(loop -> turnOf(loop, delay))
                .toArray(CompletableFuture<?>[]::new));
    }

    private static CompletableFuture<Void> turnOf(EventExecutor loop, Duration delay) {
        CompletableFuture<Void> turn = new CompletableFuture<>();
        loop.schedule(() -> {}, delay.toNanos(), TimeUnit.NANOSECONDS).addListener(ran -> turn.complete(null));
        return turn;
    }
}
