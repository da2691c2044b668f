package io.fetchcache.adapter.http;

import io.fetchcache.server.ReceivedCall;
import io.fetchcache.server.RouteHandler;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Route;
import io.javalin.config.JavalinState;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.plugin.Plugin;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.StatisticsHandler;

/**
 * A Javalin plugin that mounts any transport's routes.
 *
 * <p>Either way, a body over 1 MiB gets 413, an exception gets a problem reply with no stack trace, every reply of a
 * route carries {@code X-Request-Id}, and a caller who waits for an endpoint holds no thread and meets no idle timeout.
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
        return new JavalinRoutes(state -> copy.forEach(route -> state.routes.addHttpHandler(
                HandlerType.findOrCreate(route.method()), route.path(), new JavalinHandler(route))));
    }

    /**
     * Answers {@code routes} straight from Jetty's network threads, for a server that exists to serve them.
     * <b>Javalin's {@code before} handlers do not run for them</b>, so authenticate by decorating the routes, and their
     * endpoints must never block. Register it once, with all the routes.
     *
     * <p>A slow sender or reader holds no thread, and an endpoint's future is cancelled when its caller hangs up.
     * Other paths go on to Javalin. Its errors and Jetty's become problem replies, and a request's line and headers
     * may take 64 KiB. Bodies and unread replies count toward the shared {@code MemoryBudget}.
     */
    public static JavalinRoutes direct(List<Route> routes) {
        RouteHandler handler = RouteHandler.of(routes);
        return new JavalinRoutes(state -> {
            state.jetty.modifyHttpConfiguration(RouteHandler::configure);
            state.routes.exception(
                    HttpResponseException.class,
                    (refusal, context) -> JavalinHandler.send(Problems.of(refusal.getStatus()), context));
            state.routes.exception(Exception.class, (failure, context) -> {
                ReceivedCall call = JavalinHandler.callOf(context, Map.of());
                JavalinHandler.send(Problems.thrown(failure, call.requestId()), context);
            });
            // Only by then have Javalin and the application both put their handlers in place.
            state.events.serverStarting(() -> insert(handler, state.jettyInternal.server));
        });
    }

    /** Goes last among the wrappers, so that one such as Jetty's GracefulHandler still sees every request. */
    private static void insert(RouteHandler handler, Handler.Singleton server) {
        Handler.Singleton parent = server;
        while (parent.getHandler() instanceof Handler.Wrapper next && !(next instanceof ContextHandler)) {
            if (next instanceof StatisticsHandler) {
                // Javalin adds it to every server. It wraps each request to count what nobody reads.
                Handler rest = next.getHandler();
                next.setHandler((Handler) null);
                parent.setHandler(rest);
            } else {
                parent = next;
            }
        }
        parent.insertHandler(handler);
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
