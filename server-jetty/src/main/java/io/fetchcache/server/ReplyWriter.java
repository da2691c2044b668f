package io.fetchcache.server;

import io.fetchcache.transport.Reply;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.io.Content;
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

    private final Reply reply;
    private final Exchange exchange;
    private final SendBuffers buffers;
    private final Callback done;
    private final @Nullable ByteBuffer borrowed;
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
        this.borrowed = unsent > 0 ? buffers.borrow() : null;
    }

    @Override
    protected Action process() {
        if (!started) {
            started = true;
            setHeaders();
        } else if (unsent == 0) {
            return Action.SUCCEEDED;
        } else {
            exchange.markActive();
        }
        ByteBuffer next = borrowed == null ? take(UNBUFFERED_SLICE) : gatherInto(borrowed);
        exchange.response().write(unsent == 0, next, this);
        return Action.SCHEDULED;
    }

    private void setHeaders() {
        exchange.response().setStatus(reply.status());
        HttpFields.Mutable headers = exchange.response().getHeaders();
        reply.headers().forEach(headers::put);
        if (unsent > 0) {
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
        if (borrowed != null) {
            buffers.giveBack(borrowed);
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

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.NON_BLOCKING;
    }
}
