package io.fetchcache.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.support.Futures;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.opentelemetry.api.OpenTelemetry;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/**
 * The Jetty handler that answers routes: it finds a request's route, runs the {@link Interceptors} and writes the
 * reply. It never blocks, so a cache hit is answered by the thread that saw its bytes arrive. A path with no route
 * goes to the wrapped handler, if there is one.
 */
public final class RouteHandler extends Handler.Wrapper {
    private final RouteTable routes;
    private final String server;
    private final List<Interceptors.Interceptor> interceptors;
    private final SendBuffers buffers = new SendBuffers();

    RouteHandler(List<MountedRoute> routes, List<Interceptors.Interceptor> interceptors) {
        this.routes = new RouteTable(routes);
        this.server = routes.isEmpty() ? "" : routes.get(0).server();
        this.interceptors = interceptors;
    }

    /** Answers {@code routes} for anyone, with no metrics or spans. */
    public static RouteHandler of(List<Route> routes) {
        return new RouteHandler(
                routes.stream().map(route -> new MountedRoute(route, "", false)).toList(),
                Interceptors.essential(MemoryBudget.shared()));
    }

    /** Answers {@code routes} behind access rules. A request with no route is counted under the first one's server. */
    public static RouteHandler of(
            List<MountedRoute> routes,
            AccessRules access,
            RequestMetrics metrics,
            OpenTelemetry telemetry,
            MemoryBudget memory) {
        return new RouteHandler(routes, Interceptors.all(access, metrics, telemetry, memory));
    }

    /** Sets up a connector for this handler. */
    public static void configure(HttpConfiguration http) {
        http.setRequestHeaderSize(Problems.MAX_HEADER_BYTES);
        http.setSendServerVersion(false);
        // Jetty would give each connection that is used twice a table of about 100 KB, to save little parsing.
        http.setHeaderCacheSize(0);
    }

    @Override
    protected void doStart() throws Exception {
        getServer().setErrorHandler((request, response, callback) -> {
            int status = request.getAttribute(ErrorHandler.ERROR_STATUS) instanceof Integer known ? known : 500;
            refuse(Problems.of(status), request, response, callback);
            return true;
        });
        super.doStart();
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.NON_BLOCKING;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        RouteTable.Match match =
                routes.find(Objects.requireNonNullElse(request.getHttpURI().getCanonicalPath(), "*"));
        if (match == null) {
            // The wrapped handler may block, which this thread must not.
            request.getContext().execute(() -> passOn(request, response, callback));
            return true;
        }
        Map<String, MountedRoute> byMethod = match.byMethod();
        String method = request.getMethod();
        MountedRoute mounted = byMethod.get(method.equals("HEAD") && !byMethod.containsKey(method) ? "GET" : method);
        if (mounted == null) {
            String allowed = String.join(", ", byMethod.keySet());
            Reply refusal = Problems.of(405, "This path takes only " + allowed + ".");
            refuse(refusal.withHeader("Allow", allowed), request, response, callback);
        } else {
            answer(new Exchange(request, response, mounted, match.parameters(), interceptors), callback);
        }
        return true;
    }

    private void passOn(Request request, Response response, Callback callback) {
        try {
            if (!super.handle(request, response, callback)) {
                refuse(Problems.of(404), request, response, callback);
            }
        } catch (Exception | Error e) {
            callback.failed(e);
        }
    }

    /** Sends {@code refusal} through the interceptors like any reply, as that of a route called {@code other}. */
    private void refuse(Reply refusal, Request request, Response response, Callback callback) {
        Route other = new Route("GET", "other", call -> completedFuture(refusal));
        answer(
                new Exchange(request, response, new MountedRoute(other, server, false), Map.of(), interceptors),
                callback);
    }

    private void answer(Exchange exchange, Callback callback) {
        Futures.whenDone(exchange.proceed(), (reply, failure) -> {
            if (failure == null) {
                new ReplyWriter(reply, exchange, buffers, callback).iterate();
            } else {
                exchange.ended().complete(null);
                boolean hungUp = failure instanceof CancellationException;
                callback.failed(
                        hungUp ? new Request.Handler.AbortException(new EofException("The caller hung up")) : failure);
            }
        });
    }
}
