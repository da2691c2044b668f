package io.fetchcache.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.support.ByteAllowance;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.thread.Invocable;

/**
 * Reads the body of any request but a GET, holding no thread while it arrives. Jetty's own readers fail the connection
 * past their limit, so that the caller would see a reset and not our refusal.
 */
final class BodyReader implements Interceptors.Interceptor {
    /** A body up to this size takes less memory than the connection's own buffers, and is not counted. */
    private static final int SMALL_BODY_BYTES = 16 * 1024;

    private final ByteAllowance arriving = new ByteAllowance(16L * Call.MAX_BODY_BYTES);

    @Override
    public CompletableFuture<Reply> intercept(Exchange exchange) {
        if (exchange.mounted().route().method().equals("GET")) {
            return exchange.proceed();
        }
        long declared = exchange.request().getLength();
        if (declared > Call.MAX_BODY_BYTES) {
            return completedFuture(Problems.of(413));
        }
        long expected = declared < 0 && exchange.hasUnreadBody() ? Call.MAX_BODY_BYTES : declared;
        long counted = expected > SMALL_BODY_BYTES ? expected : 0;
        if (counted > 0 && !arriving.tryTake(counted)) {
            return completedFuture(
                    Problems.of(503, "Too many request bodies are arriving at once. Try again shortly."));
        }
        CompletableFuture<Integer> status = new CompletableFuture<>();
        read(exchange, new ByteArrayOutputStream(), status);
        Futures.whenDone(status, (code, failure) -> arriving.giveBack(counted));
        return Futures.then(status, code -> code == 200 ? exchange.proceed() : completedFuture(Problems.of(code)));
    }

    /** Completes {@code status} with 200 once the body is in the exchange, or with the status of a refusal. */
    private static void read(Exchange exchange, ByteArrayOutputStream body, CompletableFuture<Integer> status) {
        Request request = exchange.request();
        while (!status.isDone()) {
            Content.Chunk chunk = request.read();
            if (chunk == null) {
                request.demand(
                        Invocable.from(Invocable.InvocationType.NON_BLOCKING, () -> read(exchange, body, status)));
                return;
            }
            if (Content.Chunk.isFailure(chunk)) {
                request.fail(chunk.getFailure());
                status.complete(chunk.getFailure() instanceof TimeoutException ? 408 : 400);
                return;
            }
            body.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
            chunk.release();
            if (body.size() > Call.MAX_BODY_BYTES) {
                status.complete(413);
            } else if (chunk.isLast()) {
                exchange.setBody(body.toByteArray());
                status.complete(200);
            }
        }
    }
}
