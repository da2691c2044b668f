package io.fetchcache.server;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Text;
import io.fetchcache.support.Futures;
import io.fetchcache.transport.Problems;
import io.fetchcache.transport.Reply;
import java.time.Duration;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * Bounds the memory that replies keep until their callers have read them. A text counts once, however many are reading
 * it. When a reply does not fit, callers who have stopped reading are disconnected. If it still does not, it is refused.
 */
final class UnreadReplies implements Interceptors.Interceptor {
    /** How long a caller may read nothing while others need the memory. */
    static final Duration STALL_TIMEOUT = Duration.ofSeconds(2);

    /** A reply up to this size takes less memory than the connection's own buffers, and is not counted. */
    private static final long MAX_UNCOUNTED_BYTES = 16 * 1024;

    /** Larger replies may fill only three quarters of the capacity, which leaves room for these. */
    private static final long MAX_SMALL_BYTES = 1 << 20;

    /** The caller to whom a reply is being written. */
    interface Reader {
        void markActive();

        long idleNanos();

        /** Closes the connection, which fails the write that is waiting. */
        void disconnect();

        /** Completes when the reply has been written or given up. */
        CompletableFuture<Void> ended();
    }

    private final long capacity;
    private final Set<Reader> readers = new HashSet<>();
    private final IdentityHashMap<Text, Integer> readersOfText = new IdentityHashMap<>();
    private long used;

    UnreadReplies(long capacity) {
        this.capacity = capacity;
    }

    @Override
    public CompletableFuture<Reply> intercept(Exchange exchange) {
        return Futures.map(
                exchange.proceed(), reply -> admit(reply, exchange) ? admitRest(reply, exchange) : refusal());
    }

    /** The later parts of a stream can no longer be refused in words, so one that does not fit ends the stream. */
    private Reply admitRest(Reply reply, Reader reader) {
        return reply.next() == null
                ? reply
                : reply.followedBy(Futures.then(
                        reply.next(),
                        rest -> admit(rest, reader)
                                ? completedFuture(admitRest(rest, reader))
                                : failedFuture(new CancellationException())));
    }

    /** Counts {@code reply} until its reader ends, and says whether it fits. One that is alone always does. */
    boolean admit(Reply reply, Reader reader) {
        long size = reply.ownBytes();
        for (Text text : reply.texts()) {
            size += text.footprint();
        }
        if (size <= MAX_UNCOUNTED_BYTES) {
            return true;
        }
        long limit = size <= MAX_SMALL_BYTES ? capacity : capacity / 4 * 3;
        reader.markActive();
        if (!tryAdd(reply, reader, limit)) {
            for (Reader stalled : stalledReaders()) {
                stalled.disconnect();
                stalled.ended().complete(null);
            }
            if (!tryAdd(reply, reader, limit)) {
                return false;
            }
        }
        Futures.whenDone(reader.ended(), (nothing, failure) -> remove(reply, reader));
        return true;
    }

    private synchronized boolean tryAdd(Reply reply, Reader reader, long limit) {
        readers.add(reader);
        used += reply.ownBytes();
        for (Text text : reply.texts()) {
            used += readersOfText.merge(text, 1, Integer::sum) == 1 ? text.footprint() : 0;
        }
        boolean fits = used <= limit || readers.size() == 1;
        if (!fits) {
            remove(reply, reader);
        }
        return fits;
    }

    private synchronized void remove(Reply reply, Reader reader) {
        readers.remove(reader);
        used -= reply.ownBytes();
        for (Text text : reply.texts()) {
            used -= readersOfText.computeIfPresent(text, (same, count) -> count == 1 ? null : count - 1) == null
                    ? text.footprint()
                    : 0;
        }
    }

    private synchronized List<Reader> stalledReaders() {
        return readers.stream()
                .filter(reader -> reader.idleNanos() >= STALL_TIMEOUT.toNanos())
                .toList();
    }

    private static Reply refusal() {
        return Problems.of(
                new FetchException(Reason.OVERLOADED, "Too many large replies are still being read. Try again shortly.")
                        .withRetryAfter(STALL_TIMEOUT));
    }
}
