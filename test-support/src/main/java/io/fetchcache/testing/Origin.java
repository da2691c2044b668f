package io.fetchcache.testing;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** A web site on loopback that a test scripts by path, and that records what it was asked. Thread-safe. */
public final class Origin implements AutoCloseable {
    static {
        // Without this the JDK's server waits 40 ms between a reply's headers and its body.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private static final int BACKLOG = 4096;

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, Handler> handlers = new ConcurrentHashMap<>();
    private final Queue<Received> received = new ConcurrentLinkedQueue<>();
    private volatile Handler otherwise = Answer.status(404);

    /** Answers one request. It may block: each request has a thread of its own. */
    @FunctionalInterface
    public interface Handler {
        void handle(HttpExchange exchange) throws IOException, InterruptedException;
    }

    /** A request as it arrived. */
    public record Received(String method, URI uri, Headers headers, Instant at) {}

    private Origin() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), BACKLOG);
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public static Origin start() {
        try {
            return new Origin();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public String url(String pathAndQuery) {
        return "http://127.0.0.1:" + port() + pathAndQuery;
    }

    /** Answers {@code path} with {@code handler} from now on, whatever the query, and returns its URL. */
    public String serve(String path, Handler handler) {
        handlers.put(path, handler);
        return url(path);
    }

    /** Answers every path that has no handler of its own. Until this is called, those get 404. */
    public void serveOthers(Handler handler) {
        otherwise = handler;
    }

    /** Makes requests for {@code path} wait until the returned stall is released. */
    public Stall stall(String path, Handler then) {
        Stall stall = new Stall();
        serve(path, exchange -> {
            stall.arrived.countDown();
            stall.released.await();
            then.handle(exchange);
        });
        return stall;
    }

    /** Every request so far, in order of arrival. */
    public List<Received> requests() {
        return List.copyOf(received);
    }

    public List<Received> requests(String path) {
        return received.stream()
                .filter(request -> request.uri().getPath().equals(path))
                .toList();
    }

    private void answer(HttpExchange exchange) throws IOException {
        URI uri = exchange.getRequestURI();
        received.add(new Received(exchange.getRequestMethod(), uri, exchange.getRequestHeaders(), Instant.now()));
        try (exchange) {
            handlers.getOrDefault(uri.getPath(), otherwise).handle(exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    /** Keeps requests in flight for as long as a test needs. */
    public static final class Stall {
        private final CountDownLatch arrived = new CountDownLatch(1);
        private final CountDownLatch released = new CountDownLatch(1);

        private Stall() {}

        /** Waits until the first request is being held. */
        public void awaitArrival() throws InterruptedException {
            if (!arrived.await(Eventually.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
                throw new AssertionError("no request reached the origin");
            }
        }

        /** Lets the held requests, and all later ones, be answered. */
        public void release() {
            released.countDown();
        }
    }
}
