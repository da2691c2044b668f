package io.fetchcache.adapter.http;

import io.fetchcache.support.Futures;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.javalin.config.JavalinState;
import io.javalin.http.HttpResponseException;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.ContextHandler;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.server.handler.StatisticsHandler;
import org.eclipse.jetty.util.Callback;

/**
 * Answers routes ahead of the servlet layer. It tells Jetty that it never blocks, so a hit is read, answered and
 * written by the thread that saw its bytes arrive.
 */
final class DirectHandler extends Handler.Wrapper {
    private static final int MAX_HEADER_BYTES = 64 * 1024;

    private final RouteTable routes;
    private final IntConsumer onRefusal;
    private final BodyReader bodies = new BodyReader();
    private final ReplySender replies;

    private DirectHandler(RouteTable routes, IntConsumer onRefusal, ReplySender replies) {
        this.routes = routes;
        this.replies = replies;
        this.onRefusal = onRefusal;
    }

    static void mount(RouteTable routes, IntConsumer onRefusal, ReplySender replies, JavalinState state) {
        DirectHandler handler = new DirectHandler(routes, onRefusal, replies);
        state.jetty.modifyHttpConfiguration(http -> {
            http.setRequestHeaderSize(MAX_HEADER_BYTES);
            // Jetty would give each connection that is used twice a table of about 100 KB, to save little parsing.
            http.setHeaderCacheSize(0);
        });
        state.routes.exception(
                HttpResponseException.class,
                (refusal, context) -> RouteHandler.send(handler.counted(httpError(refusal.getStatus())), context));
        state.routes.exception(
                Exception.class,
                (failure, context) -> RouteHandler.send(
                        Problems.thrown(failure, context.res().getHeader(ReceivedCall.REQUEST_ID)), context));
        // Only by then have Javalin and the application both put their handlers in place.
        state.events.serverStarting(() -> handler.insertInto(state.jettyInternal.server));
    }

    /** Goes last among the wrappers, so that one such as Jetty's GracefulHandler still sees every request. */
    private void insertInto(Server server) {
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
        parent.insertHandler(this);
        server.setErrorHandler(this::handleJettyError);
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.NON_BLOCKING;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        String requestId = identify(request, response);
        RouteTable.Match match =
                routes.find(Objects.requireNonNullElse(request.getHttpURI().getCanonicalPath(), "*"));
        if (match == null) {
            request.getContext().execute(() -> passToJavalin(request, response, callback));
            return true;
        }
        Route route = match.route(request.getMethod());
        if (route == null) {
            String allowed = match.allowedMethods();
            Reply refusal = Problems.of(405, "This path takes only " + allowed + ".");
            send(counted(refusal).withHeader("Allow", allowed), response, callback);
            return true;
        }
        bodies.read(
                request,
                body -> {
                    ReceivedCall call = new ReceivedCall(
                            request.getHeaders()::get,
                            match.parameters(),
                            request.getHttpURI().getQuery(),
                            body,
                            requestId);
                    sendWhenDone(call.answerBy(route), request, response, callback);
                },
                refusal -> refuseBody(refusal, request, response, callback));
        return true;
    }

    /**
     * Refuses at once, then discards what is still on its way. Closing a socket that has unread bytes resets it, and
     * the caller would see that and never the reply.
     */
    private void refuseBody(Reply refusal, Request request, Response response, Callback callback) {
        boolean moreMayCome = refusal.status() != HttpStatus.REQUEST_TIMEOUT_408;
        Runnable discard = () ->
                Content.Source.consumeAll(request, Callback.from(InvocationType.NON_BLOCKING, callback::succeeded));
        send(
                counted(refusal).withHeader("Connection", "close"),
                response,
                moreMayCome ? Callback.from(InvocationType.NON_BLOCKING, discard, callback::failed) : callback);
    }

    private void sendWhenDone(CompletableFuture<Reply> answer, Request request, Response response, Callback callback) {
        if (answer.isDone()) {
            send(answer.join(), response, callback);
            return;
        }
        // The silence is ours and not the caller's. Endpoints have their own deadlines.
        request.addIdleTimeoutListener(timeout -> false);
        request.addFailureListener(failure -> answer.cancel(false));
        HangUpWatch watch = HangUpWatch.start(request, response, () -> answer.cancel(false));
        Futures.whenDone(answer, (reply, cancelled) -> {
            watch.stop();
            if (cancelled == null) {
                send(reply, response, callback);
            } else {
                callback.failed(new Request.Handler.AbortException(new EofException("The caller hung up")));
            }
        });
    }

    private void send(Reply reply, Response response, Callback callback) {
        if (!replies.trySend(reply, response, callback)) {
            send(counted(ReplySender.refusal()), response, callback);
        }
    }

    private void passToJavalin(Request request, Response response, Callback callback) {
        try {
            if (!super.handle(request, response, callback)) {
                send(counted(httpError(404)), response, callback);
            }
        } catch (Exception | Error e) {
            callback.failed(e);
        }
    }

    private boolean handleJettyError(Request request, Response response, Callback callback) {
        identify(request, response);
        int status = request.getAttribute(ErrorHandler.ERROR_STATUS) instanceof Integer known ? known : 500;
        send(counted(httpError(status)), response, callback);
        return true;
    }

    private Reply counted(Reply refusal) {
        onRefusal.accept(refusal.status());
        return refusal;
    }

    private static String identify(Request request, Response response) {
        String requestId = ReceivedCall.requestIdFor(request.getHeaders().get(ReceivedCall.REQUEST_ID));
        response.getHeaders().put(ReceivedCall.REQUEST_ID, requestId);
        return requestId;
    }

    // Jetty's and Javalin's own messages are left out, because they quote the request and name exceptions.
    private static Reply httpError(int status) {
        return Problems.of(
                status,
                switch (status) {
                    case 400 -> "The request is not valid HTTP. Check its path, its headers and their encoding.";
                    case 404 -> "There is nothing at this path. /openapi.json lists the routes.";
                    case 414, 431 ->
                        "The request's URL and headers are over the limit of 64 KiB. Send a long URL by POST.";
                    case 503 -> "The server is not taking requests. Try again shortly.";
                    default -> HttpStatus.getMessage(status) + ".";
                });
    }
}
