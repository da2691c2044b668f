package io.fetchcache.engine.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.address.NetworkPolicy;
import io.fetchcache.engine.core.address.Proxies;
import io.fetchcache.support.DaemonThreads;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import okhttp3.HttpUrl;

/**
 * The HTTP proxy on loopback that is one page's only way out. It opens each connection itself, under the address guard,
 * so no script, frame, redirect, worker or WebSocket gets around that. It also bounds the page's traffic. Thread-safe.
 */
final class GuardedProxy implements AutoCloseable {
    private static final long MAX_BYTES = 64 << 20;
    private static final int MAX_CONNECTIONS = 64;
    private static final int CONNECT_TIMEOUT_MILLIS = 15_000;

    private final NetworkPolicy network;
    private final ServerSocket listener;
    private final ExecutorService threads = DaemonThreads.onDemand("fetchcache-browser-proxy");
    private final Semaphore connections = new Semaphore(MAX_CONNECTIONS);
    private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
    private final Map<String, FetchException> refusals = new ConcurrentHashMap<>();
    private final AtomicLong bytes = new AtomicLong();

    GuardedProxy(NetworkPolicy network) {
        this.network = network;
        try {
            listener = new ServerSocket(0, 0, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new FetchException(Reason.OVERLOADED, "No port is free for the browser. Try again later.", e);
        }
        threads.execute(this::acceptAll);
    }

    String address() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** Why the guard refused the host of {@code url}, if it did. The browser only sees a closed connection. */
    Optional<FetchException> refusalOf(HttpUrl url) {
        return Optional.ofNullable(refusals.get(url.host()));
    }

    void requireWithinLimit() {
        if (bytes.get() > MAX_BYTES) {
            throw new FetchException(
                    Reason.ERROR,
                    "The page loads more than the limit of " + (MAX_BYTES >> 20) + " MiB. Use another source.");
        }
    }

    @Override
    public void close() {
        closeQuietly(listener);
        threads.shutdownNow();
        sockets.forEach(GuardedProxy::closeQuietly);
    }

    private void acceptAll() {
        try {
            while (true) {
                connections.acquire();
                Socket browser = tracked(listener.accept());
                threads.execute(() -> serve(browser));
            }
        } catch (IOException | InterruptedException | RejectedExecutionException closed) {
            close();
        }
    }

    private void serve(Socket browser) {
        try (browser) {
            InputStream fromBrowser = new BufferedInputStream(browser.getInputStream());
            HttpHead request = HttpHead.read(fromBrowser);
            HttpUrl url = request.target();
            Optional<Proxies.Server> proxy = network.proxies().serverFor(url);
            try (Socket origin = connect(url, proxy)) {
                relay(request, proxy, fromBrowser, browser, origin);
            } catch (FetchException refusal) {
                refusals.putIfAbsent(url.host(), refusal);
            }
        } catch (IOException | RejectedExecutionException e) {
            // The browser sees the connection close, and reports that for the request concerned.
        } finally {
            sockets.removeIf(Socket::isClosed);
            connections.release();
        }
    }

    private void relay(
            HttpHead request, Optional<Proxies.Server> proxy, InputStream fromBrowser, Socket browser, Socket origin)
            throws IOException {
        OutputStream toBrowser = browser.getOutputStream();
        InputStream fromOrigin = new BufferedInputStream(origin.getInputStream());
        Optional<Proxies.Server> httpProxy =
                proxy.filter(server -> server.proxy().type() == Proxy.Type.HTTP);
        if (httpProxy.isPresent()) {
            origin.getOutputStream().write(request.forProxy(httpProxy.get().authorization()));
        } else if (request.isTunnel()) {
            toBrowser.write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        } else {
            origin.getOutputStream().write(request.forOrigin());
        }
        threads.execute(() -> copy(fromBrowser, origin));
        if (!request.isTunnel()) {
            toBrowser.write(HttpHead.read(fromOrigin).asLastReply());
        }
        copy(fromOrigin, browser);
    }

    /** Connects to the operator's proxy if one carries {@code url}, and otherwise to an address that the guard allows. */
    private Socket connect(HttpUrl url, Optional<Proxies.Server> proxy) throws IOException {
        requireWithinLimit();
        if (proxy.isPresent()) {
            network.guard().checkResolved(url, network.dns());
            InetSocketAddress named = (InetSocketAddress) proxy.get().proxy().address();
            InetSocketAddress server = new InetSocketAddress(
                    network.dns().lookup(named.getHostString()).get(0), named.getPort());
            return proxy.get().proxy().type() == Proxy.Type.SOCKS
                    ? connect(
                            new Socket(new Proxy(Proxy.Type.SOCKS, server)),
                            InetSocketAddress.createUnresolved(url.host(), url.port()))
                    : connect(new Socket(Proxy.NO_PROXY), server);
        }
        network.guard().checkLiteral(url);
        IOException failure = new IOException("no address");
        for (InetAddress address : network.dns().lookup(url.host())) {
            try {
                return connect(network.guard().sockets().createSocket(), new InetSocketAddress(address, url.port()));
            } catch (IOException e) {
                failure = e;
            }
        }
        if (failure.getCause() instanceof FetchException refusal) {
            throw refusal;
        }
        throw failure;
    }

    private Socket connect(Socket socket, InetSocketAddress address) throws IOException {
        try {
            tracked(socket).connect(address, CONNECT_TIMEOUT_MILLIS);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }

    private Socket tracked(Socket socket) throws IOException {
        sockets.add(socket);
        if (listener.isClosed()) {
            // It came too late for close() to see it.
            socket.close();
        }
        socket.setTcpNoDelay(true);
        return socket;
    }

    /** Copies until either side closes or the page's bytes are spent, and then closes {@code to}. */
    private void copy(InputStream from, Socket to) {
        byte[] buffer = new byte[16 << 10];
        try (to) {
            for (int count = from.read(buffer);
                    count >= 0 && bytes.addAndGet(count) <= MAX_BYTES;
                    count = from.read(buffer)) {
                to.getOutputStream().write(buffer, 0, count);
            }
        } catch (IOException e) {
            // Closing one side is how the other direction is ended.
        }
    }

    private static void closeQuietly(Closeable resource) {
        try {
            resource.close();
        } catch (IOException e) {
            // Nothing more can be done with it.
        }
    }
}
