package io.fetchcache.server;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Jetty on one address, serving a {@link RouteHandler} with a fixed number of threads. */
public final class JettyServer implements AutoCloseable {
    /** A burst of connections waits in the kernel. Java's default of 50 would have it drop them for a second. */
    private static final int BACKLOG = 4096;

    /** Hits are answered on the selectors' own threads, so each core gets one. */
    private static final int SELECTORS = Math.min(Runtime.getRuntime().availableProcessors(), 32);

    /** No route blocks, so more would be no use. Left alone, Jetty starts up to 200 in a burst and sheds one a minute. */
    static final int THREADS = 2 * SELECTORS + 8;

    private final Server server;
    private final ServerConnector connector;
    private final GracefulHandler requestsInProgress;

    /** Starts to answer on {@code socket}, which comes from {@link #bind}, and takes it over. */
    public JettyServer(ServerSocketChannel socket, RouteHandler routes) throws IOException {
        QueuedThreadPool threads = new QueuedThreadPool(THREADS, THREADS);
        threads.setName("fetchcache-http");
        HttpConfiguration http = new HttpConfiguration();
        RouteHandler.configure(http);
        server = new Server(threads);
        connector = new ServerConnector(server, 1, SELECTORS, new HttpConnectionFactory(http));
        connector.open(socket);
        requestsInProgress = new GracefulHandler(routes);
        server.addConnector(connector);
        server.setHandler(requestsInProgress);
        LifeCycle.start(server);
    }

    /** Opens a socket on {@code address}. This is a step of its own so that a port can be tried without a server. */
    public static ServerSocketChannel bind(InetSocketAddress address) throws IOException {
        ServerSocketChannel socket = ServerSocketChannel.open();
        try {
            return socket.bind(address, BACKLOG);
        } catch (IOException | UnsupportedAddressTypeException e) {
            socket.close();
            throw e instanceof IOException refusal ? refusal : new IOException("This machine has no IPv6", e);
        }
    }

    public int port() {
        return connector.getLocalPort();
    }

    /** Answers new requests with 503. The future ends when the replies to all earlier ones have been written. */
    public CompletableFuture<Void> drain() {
        return requestsInProgress.shutdown();
    }

    /** Stops listening and closes every connection. */
    @Override
    public void close() {
        LifeCycle.stop(server);
    }
}
