package io.fetchcache.app.server;

import io.fetchcache.adapter.http.JavalinRoutes;
import io.fetchcache.app.server.Addresses.Binding;
import io.fetchcache.app.settings.ListenAddress;
import io.fetchcache.transport.Route;
import io.javalin.Javalin;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnsupportedAddressTypeException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** Javalin on one address. */
final class Listener {
    /** A burst of connections waits in the kernel. Java's default of 50 would have it drop them for a second. */
    private static final int BACKLOG = 4096;

    /** Hits are answered on the selectors' own threads, so each core gets one. */
    private static final int SELECTORS = Math.min(Runtime.getRuntime().availableProcessors(), 32);

    /** No route blocks, so more would be no use. Left alone, Jetty starts up to 250 in a burst and sheds one a minute. */
    static final int THREADS = 2 * SELECTORS + 8;

    private final GracefulHandler requestsInHand = new GracefulHandler();
    private final Javalin javalin;
    private final ListenAddress address;

    /**
     * Starts to listen.
     *
     * @throws IOException if the address cannot be used; the message is for the operator
     */
    Listener(Binding binding, List<Route> routes, IntConsumer onRefusal) throws IOException {
        ServerSocketChannel socket = bind(binding);
        address = new ListenAddress(binding.address().host(), socket.socket().getLocalPort());
        javalin = Javalin.start(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.startup.startupWatcherEnabled = false;
            config.jetty.threadPool = threads();
            config.jetty.modifyServer(server -> server.insertHandler(requestsInHand));
            config.jetty.addConnector((server, http) -> connector(server, http, socket));
            config.registerPlugin(JavalinRoutes.direct(routes, onRefusal));
        });
    }

    ListenAddress address() {
        return address;
    }

    /** Answers new requests with 503. The future ends when the replies to all earlier ones have been written. */
    CompletableFuture<Void> drain() {
        return requestsInHand.shutdown();
    }

    void stop() {
        javalin.stop();
    }

    // Bound here and not by Javalin, which logs a stack trace and blames the port whatever the cause.
    private static ServerSocketChannel bind(Binding binding) throws IOException {
        ListenAddress wanted = binding.address();
        ServerSocketChannel socket = ServerSocketChannel.open();
        try {
            return socket.bind(
                    wanted.host().isEmpty()
                            ? new InetSocketAddress(wanted.port())
                            : new InetSocketAddress(wanted.host(), wanted.port()),
                    BACKLOG);
        } catch (IOException | UnsupportedAddressTypeException e) {
            socket.close();
            throw new IOException(
                    "Cannot listen on " + wanted + ": " + Objects.requireNonNullElse(e.getMessage(), "no IPv6 here")
                            + ". Stop whatever holds the port, or change " + binding.setting() + ".",
                    e);
        }
    }

    private static QueuedThreadPool threads() {
        QueuedThreadPool threads = new QueuedThreadPool(THREADS, THREADS);
        threads.setName("fetchcache-http");
        return threads;
    }

    private static ServerConnector connector(Server server, HttpConfiguration http, ServerSocketChannel socket) {
        ServerConnector connector = new ServerConnector(server, 1, SELECTORS, new HttpConnectionFactory(http));
        try {
            connector.open(socket);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return connector;
    }
}
