package io.fetchcache.server;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.domain.Text;
import io.fetchcache.support.Futures;
import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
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
 * Counts replies toward the memory budget until their callers have read them, so that new fetches wait while they
 * drain. A text counts once, however many are reading it. Callers who have stopped reading are disconnected when others
 * need their memory. A reply is refused only if those who are still reading hold all that the budget allows.
 */
final class UnreadReplies implements Interceptors.Interceptor {
    /** How long a caller may read nothing while others need the memory. */
    static final Duration STALL_TIMEOUT = Duration.ofSeconds(2);

    /** A reply up to this size takes less memory than the connection's own buffers, and is not counted. */
    private static final long MAX_UNCOUNTED_BYTES = 16 * 1024;

    /** The caller to whom a reply is being written. */
    interface Reader {
        void markActive();

        long idleNanos();

        /** Closes the connection, which fails the write that is waiting. */
        void disconnect();

        /** Completes when the reply has been written or given up. */
        CompletableFuture<Void> ended();
    }

    private final MemoryBudget memory;
    private final Timer timer;
    private final Set<Reader> readers = new HashSet<>();
    private final IdentityHashMap<Text, Integer> readersOfText = new IdentityHashMap<>();
    private boolean watching;

    UnreadReplies(MemoryBudget memory, Timer timer) {
        this.memory = memory;
        this.timer = timer;
    }

    @Override
    public CompletableFuture<Reply> intercept(Exchange exchange) {
        return Futures.map(
                exchange.proceed(), reply -> admit(reply, exchange) ? admitRest(reply, exchange) : refusal());
    }

    /** A stream's status has been sent before its later parts, so a part that does not fit can only end the stream. */
    private Reply admitRest(Reply reply, Reader reader) {
        return reply.next() == null
                ? reply
                : reply.followedBy(Futures.then(
                        reply.next(),
                        rest -> admit(rest, reader)
                                ? completedFuture(admitRest(rest, reader))
                                : failedFuture(new CancellationException())));
    }

    /** Counts {@code reply} until its reader ends, and says whether it fits. */
    boolean admit(Reply reply, Reader reader) {
        long size = reply.ownBytes();
        for (Text text : reply.texts()) {
            size += text.footprint();
        }
        if (size <= MAX_UNCOUNTED_BYTES) {
            return true;
        }
        reader.markActive();
        if (!tryAdd(reply, reader)) {
            disconnectStalled();
            if (!tryAdd(reply, reader)) {
                return false;
            }
        }
        Futures.whenDone(reader.ended(), (nothing, failure) -> memory.release(remove(reply, reader)));
        return true;
    }

    private synchronized boolean tryAdd(Reply reply, Reader reader) {
        long bytes = reply.ownBytes();
        for (Text text : reply.texts()) {
            bytes += readersOfText.merge(text, 1, Integer::sum) == 1 ? text.footprint() : 0;
        }
        if (!memory.tryHold(bytes)) {
            remove(reply, reader);
            return false;
        }
        readers.add(reader);
        if (!watching) {
            watch();
        }
        return true;
    }

    /** Returns the bytes that no other reply keeps. */
    private synchronized long remove(Reply reply, Reader reader) {
        readers.remove(reader);
        long bytes = reply.ownBytes();
        for (Text text : reply.texts()) {
            Integer others = readersOfText.computeIfPresent(text, (same, count) -> count == 1 ? null : count - 1);
            bytes += others == null ? text.footprint() : 0;
        }
        return bytes;
    }

    /** For as long as there are readers, looks now and then whether work is waiting for their memory. */
    private synchronized void watch() {
        watching = !readers.isEmpty();
        if (watching) {
            Futures.whenDone(timer.after(STALL_TIMEOUT), (nothing, cancelled) -> {
                if (memory.hasWaiters()) {
                    disconnectStalled();
                }
                watch();
            });
        }
    }

    private void disconnectStalled() {
        for (Reader stalled : stalledReaders()) {
            stalled.disconnect();
            stalled.ended().complete(null);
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
