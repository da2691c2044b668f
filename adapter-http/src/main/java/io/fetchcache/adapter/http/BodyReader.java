package io.fetchcache.adapter.http;

import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Invocable;

/** Reads request bodies without holding a thread, within a limit on each and a limit on all that are unfinished. */
final class BodyReader {
    /** Bodies are read before any key is checked, so stalled uploads must not be able to fill the heap. */
    private static final long MAX_UNFINISHED_BYTES = 16L * Call.MAX_BODY_BYTES;

    private static final byte[] EMPTY = {};

    private final AtomicLong unfinishedBytes = new AtomicLong();

    /** Calls one of the two, once: before it returns if the whole body has arrived. */
    void read(Request request, Consumer<byte[]> onBody, Consumer<Reply> onRefusal) {
        if (request.getLength() > Call.MAX_BODY_BYTES) {
            onRefusal.accept(Problems.bodyTooLarge());
        } else {
            new Reading(request, onBody, onRefusal).run();
        }
    }

    private final class Reading implements Invocable.Task {
        private final Request request;
        private final Consumer<byte[]> onBody;
        private final Consumer<Reply> onRefusal;
        private byte[] body = EMPTY;
        private int size;
        private int charged;

        Reading(Request request, Consumer<byte[]> onBody, Consumer<Reply> onRefusal) {
            this.request = request;
            this.onBody = onBody;
            this.onRefusal = onRefusal;
        }

        @Override
        public void run() {
            if (charged > 0) {
                unfinishedBytes.addAndGet(-charged);
                charged = 0;
            }
            for (Content.Chunk chunk = request.read(); chunk != null; chunk = request.read()) {
                if (Content.Chunk.isFailure(chunk)) {
                    onRefusal.accept(
                            chunk.getFailure() instanceof TimeoutException
                                    ? Problems.of(408, "The request body stopped arriving.")
                                    : Problems.of(400, "The request body was cut short or badly framed."));
                    return;
                }
                boolean fits = append(chunk.getByteBuffer());
                boolean last = chunk.isLast();
                chunk.release();
                if (!fits) {
                    onRefusal.accept(Problems.bodyTooLarge());
                    return;
                }
                if (last) {
                    onBody.accept(size == body.length ? body : Arrays.copyOf(body, size));
                    return;
                }
            }
            awaitMore();
        }

        private boolean append(ByteBuffer bytes) {
            int needed = size + bytes.remaining();
            if (needed > Call.MAX_BODY_BYTES) {
                return false;
            }
            if (needed > body.length) {
                body = Arrays.copyOf(body, Math.min(Call.MAX_BODY_BYTES, Math.max(needed, 2 * size)));
            }
            bytes.get(body, size, bytes.remaining());
            size = needed;
            return true;
        }

        private void awaitMore() {
            charged = body.length;
            if (charged > 0 && unfinishedBytes.addAndGet(charged) > MAX_UNFINISHED_BYTES) {
                unfinishedBytes.addAndGet(-charged);
                onRefusal.accept(Problems.of(503, "Too many request bodies are arriving at once. Try again shortly."));
            } else {
                request.demand(this);
            }
        }

        @Override
        public InvocationType getInvocationType() {
            return InvocationType.NON_BLOCKING;
        }
    }
}
