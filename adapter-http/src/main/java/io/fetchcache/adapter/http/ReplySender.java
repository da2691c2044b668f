package io.fetchcache.adapter.http;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Storage;
import io.fetchcache.transport.Reply;
import java.util.function.LongSupplier;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Sends replies within a share of the heap. A large one takes its place first, so that it can be refused in words. A
 * small one usually leaves at once, and takes a place only if it has not. Each kind has room of its own.
 */
final class ReplySender {
    private static final long LARGEST_SMALL_REPLY = 1 << 20;

    private final SendBuffers buffers = new SendBuffers();
    private final UnreadReplies small;
    private final UnreadReplies large;

    ReplySender(long heapBytes, LongSupplier nanoTime) {
        small = new UnreadReplies(heapBytes / 16, nanoTime);
        large = new UnreadReplies(heapBytes / 6, nanoTime);
    }

    /** Says whether it has begun. If not, nothing has been written, and the caller is owed the {@link #refusal}. */
    boolean trySend(Reply reply, Response response, Callback callback) {
        ReplyWriter writer = new ReplyWriter(reply, response, buffers, callback);
        if (!isLarge(reply)) {
            writer.iterate();
            if (!writer.takePlaceIn(small)) {
                writer.cutOff();
            }
        } else if (writer.takePlaceIn(large)) {
            writer.iterate();
        } else {
            return false;
        }
        return true;
    }

    /** A window of a large text is large, since it keeps all of that text alive. */
    private static boolean isLarge(Reply reply) {
        long shared = 0;
        for (Storage storage : reply.shared()) {
            shared += storage.bytes();
        }
        return Math.max(shared, reply.contentLength()) > LARGEST_SMALL_REPLY;
    }

    static Reply refusal() {
        return Problems.of(
                new FetchException(Reason.OVERLOADED, "Too many large replies are still being read. Try again shortly.")
                        .withRetryAfter(UnreadReplies.PATIENCE));
    }
}
