package io.fetchcache.adapter.http;

import io.fetchcache.transport.Route;
import io.javalin.config.JavalinState;
import io.javalin.plugin.Plugin;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/**
 * A Javalin plugin that mounts any transport's routes.
 *
 * <p>Either way, a body over 1 MiB gets 413, an exception gets a problem reply with no stack trace, every reply carries
 * {@code X-Request-Id}, and a caller who waits for an endpoint holds no thread and meets no idle timeout.
 */
public final class JavalinRoutes extends Plugin<Void> {
    private final Consumer<JavalinState> mount;

    private JavalinRoutes(Consumer<JavalinState> mount) {
        this.mount = mount;
    }

    /**
     * Mounts {@code routes} as ordinary handlers, for an application that has others. Its {@code before} and
     * {@code after} handlers, context path, limits and compression apply to them, and nothing else of it changes.
     */
    public static JavalinRoutes of(List<Route> routes) {
        List<Route> copy = List.copyOf(routes);
        return new JavalinRoutes(state -> copy.forEach(route -> RouteHandler.mount(route, state)));
    }

    /**
     * Answers {@code routes} straight from Jetty's network threads, for a server that exists to serve them.
     * <b>Javalin's {@code before} handlers do not run for them</b>, so authenticate by decorating the routes, and their
     * endpoints must never block. Register it once, with all the routes.
     *
     * <p>A slow sender or reader holds no thread, and an endpoint's future is cancelled when its caller hangs up.
     * Other paths go on to Javalin. Its errors and Jetty's become problem replies, and a request's line and headers
     * may take 64 KiB. Replies that wait for their readers keep less than a quarter of the heap.
     */
    public static JavalinRoutes direct(List<Route> routes) {
        return direct(routes, status -> {});
    }

    /**
     * Like {@link #direct(List)}, for a server that counts its replies.
     *
     * @param onRefusal hears the status of each problem reply that no route made, such as a 404; it must not block
     */
    public static JavalinRoutes direct(List<Route> routes, IntConsumer onRefusal) {
        return direct(routes, onRefusal, new ReplySender(Runtime.getRuntime().maxMemory(), System::nanoTime));
    }

    static JavalinRoutes direct(List<Route> routes, IntConsumer onRefusal, ReplySender replies) {
        RouteTable table = new RouteTable(routes);
        return new JavalinRoutes(state -> DirectHandler.mount(table, onRefusal, replies, state));
    }

    @Override
    public void onStart(JavalinState state) {
        mount.accept(state);
    }

    @Override
    public boolean repeatable() {
        return true;
    }
}
