package io.fetchcache.server;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.fetchcache.support.AsyncSemaphore;
import io.fetchcache.support.Futures;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Permit;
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

    /** How far a body has been read. */
    private enum Progress {
        COMPLETE,
        PAST_LIMIT,
        TIMED_OUT,
        BROKEN
    }

    private final MemoryBudget memory;

    /** Callers decide how slowly they send, so their bodies may take only a part of the budget. */
    private final AsyncSemaphore uploadBytes;

    BodyReader(MemoryBudget memory) {
        this.memory = memory;
        this.uploadBytes = new AsyncSemaphore(Math.max(1, memory.capacity() / 16));
    }

    @Override
    public CompletableFuture<Reply> intercept(Exchange exchange) {
        if (exchange.mounted().route().method().equals("GET")) {
            return exchange.proceed();
        }
        if (exchange.request().getLength() > Call.MAX_BODY_BYTES) {
            return completedFuture(Problems.of(413));
        }
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<Progress> read = Futures.then(
                read(exchange, body, SMALL_BODY_BYTES),
                progress -> progress == Progress.PAST_LIMIT ? readLarge(exchange, body) : completedFuture(progress));
        return Futures.then(read, progress -> switch (progress) {
            case COMPLETE -> exchange.proceed();
            case PAST_LIMIT -> completedFuture(Problems.of(413));
            case TIMED_OUT -> completedFuture(Problems.of(408));
            case BROKEN -> completedFuture(Problems.of(400));
        });
    }

    /** Waits for memory, and meanwhile leaves the rest of the body in the socket. */
    private CompletableFuture<Progress> readLarge(Exchange exchange, ByteArrayOutputStream body) {
        long declared = exchange.request().getLength();
        long bytes = declared < 0 ? Call.MAX_BODY_BYTES : declared;
        return Permit.using(
                uploadBytes.acquire(bytes),
                share -> Permit.using(memory.reserve(bytes), reservation -> read(exchange, body, Call.MAX_BODY_BYTES)));
    }

    private static CompletableFuture<Progress> read(Exchange exchange, ByteArrayOutputStream body, int limit) {
        CompletableFuture<Progress> progress = new CompletableFuture<>();
        readAvailable(exchange, body, limit, progress);
        return progress;
    }

    private static void readAvailable(
            Exchange exchange, ByteArrayOutputStream body, int limit, CompletableFuture<Progress> progress) {
        Request request = exchange.request();
        while (!progress.isDone()) {
            Content.Chunk chunk = request.read();
            if (chunk == null) {
                request.demand(Invocable.from(
                        Invocable.InvocationType.NON_BLOCKING, () -> readAvailable(exchange, body, limit, progress)));
                return;
            }
            if (Content.Chunk.isFailure(chunk)) {
                request.fail(chunk.getFailure());
                progress.complete(
                        chunk.getFailure() instanceof TimeoutException ? Progress.TIMED_OUT : Progress.BROKEN);
                return;
            }
            body.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
            chunk.release();
            if (body.size() > limit) {
                progress.complete(Progress.PAST_LIMIT);
            } else if (chunk.isLast()) {
                exchange.setBody(body.toByteArray());
                progress.complete(Progress.COMPLETE);
            }
        }
    }
}
