package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.javalin.config.JavalinState;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.ByteBufferInputStream;

/** A route as an ordinary Javalin handler, which reads and writes as the application's other handlers do. */
final class RouteHandler {
    private RouteHandler() {}

    static void mount(Route route, JavalinState state) {
        state.routes.addHttpHandler(
                HandlerType.findOrCreate(route.method()), route.path(), context -> handle(route, context));
    }

    private static void handle(Route route, Context context) {
        String requestId = ReceivedCall.requestIdFor(context.header(ReceivedCall.REQUEST_ID));
        context.header(ReceivedCall.REQUEST_ID, requestId);
        CompletableFuture<Reply> answer = answer(route, context, requestId);
        if (answer.isDone()) {
            send(answer.join(), context);
            return;
        }
        // Javalin's write blocks, so it must not run on the thread that ended the fetch, which other callers share.
        Executor serverThreads =
                ServletContextRequest.getServletContextRequest(context.req()).getContext();
        context.future(() -> {
            CompletableFuture<Void> sent = answer.thenAcceptAsync(reply -> send(reply, context), serverThreads);
            Futures.whenDone(sent, (nothing, failure) -> answer.cancel(false));
            return sent;
        });
    }

    private static CompletableFuture<Reply> answer(Route route, Context context, String requestId) {
        byte[] body;
        try {
            body = context.bodyAsBytes();
        } catch (HttpResponseException overTheApplicationsLimit) {
            return completedFuture(Problems.of(413, "The request body is over this server's limit."));
        }
        return body.length > Call.MAX_BODY_BYTES
                ? completedFuture(Problems.bodyTooLarge())
                : new ReceivedCall(context::header, context.pathParamMap(), context.queryString(), body, requestId)
                        .answerBy(route);
    }

    static void send(Reply reply, Context context) {
        context.status(reply.status());
        reply.headers().forEach(context::header);
        List<InputStream> parts = reply.body().stream()
                .<InputStream>map(part -> new ByteBufferInputStream(part.duplicate()))
                .toList();
        context.result(new SequenceInputStream(Collections.enumeration(parts)));
    }
}
