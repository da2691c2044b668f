package io.fetchcache.app.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.app.settings.Catalog;
import io.fetchcache.app.settings.ListenAddress;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class ListenerTest {
    private static final int CALLERS = 400;

    @Test
    void aBurstOfCallersStartsNoThread() throws IOException, InterruptedException {
        CountDownLatch arrived = new CountDownLatch(CALLERS);
        Route waits = new Route("GET", "/wait", call -> {
            arrived.countDown();
            return new CompletableFuture<Reply>();
        });
        Listener listener = new Listener(
                new Addresses.Binding(new ListenAddress("127.0.0.1", 0), Catalog.LISTEN_ADDR, Set.of()),
                List.of(waits),
                status -> {});
        List<Socket> callers = new ArrayList<>();
        try {
            for (int i = 0; i < CALLERS; i++) {
                Socket caller = new Socket(
                        InetAddress.getLoopbackAddress(), listener.address().port());
                callers.add(caller);
                caller.getOutputStream().write("GET /wait HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII));
            }
            arrived.await();

            assertThat(Thread.getAllStackTraces().keySet())
                    .filteredOn(thread -> thread.getName().startsWith("fetchcache-http"))
                    .hasSize(Listener.THREADS);
        } finally {
            for (Socket caller : callers) {
                caller.close();
            }
            listener.stop();
        }
    }
}
