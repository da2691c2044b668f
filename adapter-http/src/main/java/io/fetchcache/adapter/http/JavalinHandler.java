package io.fetchcache.adapter.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.server.ReceivedCall;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.ByteBufferInputStream;

/** A route as an ordinary Javalin handler, which reads and writes as the application's other handlers do. */
record JavalinHandler(Route route) implements Handler {

    @Override
    public void handle(Context context) {
        CompletableFuture<Reply> answer = answer(callOf(context, context.pathParamMap()), context);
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

    private CompletableFuture<Reply> answer(ReceivedCall call, Context context) {
        try {
            call.setBody(context.bodyAsBytes());
        } catch (HttpResponseException overTheApplicationsLimit) {
            return completedFuture(Problems.of(413, "The request body is over this server's limit."));
        }
        return call.body().length > Call.MAX_BODY_BYTES
                ? completedFuture(Problems.of(413))
                : Futures.then(call.answerWith(route), JavalinHandler::inOnePiece);
    }

    /** An ordinary handler has one result, so a streamed reply is sent when its last part is ready. */
    private static CompletableFuture<Reply> inOnePiece(Reply first) {
        return first.next() == null
                ? completedFuture(first)
                : Futures.map(
                        Futures.then(first.next(), JavalinHandler::inOnePiece),
                        rest -> new Reply(
                                first.status(),
                                first.headers(),
                                Stream.concat(first.body().stream(), rest.body().stream())
                                        .toList()));
    }

    /** Reads the request, and puts its id in the response. */
    static ReceivedCall callOf(Context context, Map<String, String> pathParameters) {
        ReceivedCall call =
                new ReceivedCall(ServletContextRequest.getServletContextRequest(context.req()), pathParameters);
        context.header(ReceivedCall.REQUEST_ID, call.requestId());
        return call;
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
