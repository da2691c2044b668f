package io.fetchcache.server;

import io.fetchcache.support.Futures;
import io.fetchcache.transport.Reply;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingCallback;
import org.jspecify.annotations.Nullable;

/**
 * Writes one reply without blocking. Its parts are gathered into a direct buffer, which is the one copy that the JDK
 * would make anyway, so that headers and body leave in a single write. A larger reply goes a buffer at a time.
 */
final class ReplyWriter extends IteratingCallback {
    /** The JDK copies a heap buffer whole on each attempt to write it, so a slow reader is offered little at a time. */
    private static final int UNBUFFERED_SLICE = 64 * 1024;

    private Reply reply;
    private final Exchange exchange;
    private final SendBuffers buffers;
    private final Callback done;
    private @Nullable ByteBuffer borrowed;
    private boolean started;
    private long unsent;
    private int part;
    private int offsetInPart;

    ReplyWriter(Reply reply, Exchange exchange, SendBuffers buffers, Callback done) {
        this.reply = reply;
        this.exchange = exchange;
        this.buffers = buffers;
        this.done = done;
        this.unsent = reply.contentLength();
    }

    @Override
    protected Action process() {
        if (!started) {
            started = true;
            setHeaders();
            write();
        } else if (unsent > 0) {
            write();
        } else if (reply.next() != null) {
            continueWith(reply.next());
        } else {
            return Action.SUCCEEDED;
        }
        return Action.SCHEDULED;
    }

    private void write() {
        exchange.markActive();
        if (borrowed == null && unsent > 0) {
            borrowed = buffers.borrow();
        }
        ByteBuffer bytes = borrowed == null ? take(UNBUFFERED_SLICE) : gatherInto(borrowed);
        exchange.response().write(unsent == 0 && reply.next() == null, bytes, this);
    }

    private void continueWith(CompletableFuture<Reply> next) {
        giveBackBuffer();
        Futures.whenDone(HangUpWatch.await(next, exchange), (rest, failure) -> {
            if (failure != null) {
                failed(new EofException(failure));
                return;
            }
            reply = rest;
            unsent = rest.contentLength();
            part = 0;
            offsetInPart = 0;
            write();
        });
    }

    private void setHeaders() {
        exchange.response().setStatus(reply.status());
        HttpFields.Mutable headers = exchange.response().getHeaders();
        reply.headers().forEach(headers::put);
        if (unsent > 0 && reply.next() == null) {
            headers.put(HttpHeader.CONTENT_LENGTH, unsent);
        }
        if (exchange.hasUnreadBody()) {
            headers.put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
        }
    }

    private ByteBuffer gatherInto(ByteBuffer buffer) {
        buffer.clear();
        while (unsent > 0 && buffer.hasRemaining()) {
            buffer.put(take(buffer.remaining()));
        }
        return buffer.flip();
    }

    /** A view of the next bytes of the current part. The reply's own buffers are not moved, so they can be shared. */
    private ByteBuffer take(int maxBytes) {
        if (unsent == 0) {
            return BufferUtil.EMPTY_BUFFER;
        }
        while (offsetInPart == reply.body().get(part).remaining()) {
            part++;
            offsetInPart = 0;
        }
        ByteBuffer source = reply.body().get(part);
        int length = Math.min(maxBytes, source.remaining() - offsetInPart);
        ByteBuffer view = source.slice(source.position() + offsetInPart, length);
        offsetInPart += length;
        unsent -= length;
        return view;
    }

    @Override
    protected void onCompleted(@Nullable Throwable failure) {
        exchange.ended().complete(null);
        giveBackBuffer();
        if (reply.next() != null) {
            reply.next().cancel(false);
        }
        if (failure != null) {
            done.failed(failure);
        } else if (exchange.hasUnreadBody()) {
            // Closing a socket that has unread bytes resets it, and the caller would see that and never the reply.
            Content.Source.consumeAll(exchange.request(), Callback.from(InvocationType.NON_BLOCKING, done::succeeded));
        } else {
            done.succeeded();
        }
    }

    private void giveBackBuffer() {
        if (borrowed != null) {
            buffers.giveBack(borrowed);
            borrowed = null;
        }
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.NON_BLOCKING;
    }
}
