package io.fetchcache.adapter.http;

import io.fetchcache.transport.Reply;
import java.nio.ByteBuffer;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Response;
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
    private final Response response;
    private final SendBuffers buffers;
    private final Callback done;
    private @Nullable ByteBuffer borrowed;
    private boolean started;
    private long unsent;
    private int part;
    private int offsetInPart;
    private volatile UnreadReplies.@Nullable Place place;
    private volatile boolean ended;

    ReplyWriter(Reply reply, Response response, SendBuffers buffers, Callback done) {
        this.reply = reply;
        this.response = response;
        this.buffers = buffers;
        this.done = done;
    }

    /** Says whether there is room to keep this reply until it has been read. One that has ended needs none. */
    boolean takePlaceIn(UnreadReplies unread) {
        if (ended) {
            return true;
        }
        UnreadReplies.Place wanted = unread.placeFor(reply, this::cutOff);
        place = wanted;
        boolean taken = wanted.take();
        // It may have ended on another thread, too early to leave the place.
        if (ended) {
            wanted.leave();
        }
        return taken;
    }

    /** Closes the connection, which fails the write that is waiting. */
    void cutOff() {
        if (!ended) {
            response.getRequest()
                    .getConnectionMetaData()
                    .getConnection()
                    .getEndPoint()
                    .close();
        }
    }

    @Override
    protected Action process() {
        UnreadReplies.Place held = place;
        if (held != null) {
            held.markRead();
        }
        if (!started) {
            start();
        } else if (unsent == 0) {
            return Action.SUCCEEDED;
        }
        ByteBuffer next = borrowed == null ? take(UNBUFFERED_SLICE) : gatherInto(borrowed);
        response.write(unsent == 0, next, this);
        return Action.SCHEDULED;
    }

    private void start() {
        started = true;
        unsent = reply.contentLength();
        response.setStatus(reply.status());
        HttpFields.Mutable headers = response.getHeaders();
        reply.headers().forEach(headers::put);
        if (unsent > 0) {
            headers.put(HttpHeader.CONTENT_LENGTH, unsent);
            borrowed = buffers.borrow();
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
    private ByteBuffer take(int most) {
        if (unsent == 0) {
            return BufferUtil.EMPTY_BUFFER;
        }
        while (offsetInPart == reply.body().get(part).remaining()) {
            part++;
            offsetInPart = 0;
        }
        ByteBuffer source = reply.body().get(part);
        int length = Math.min(most, source.remaining() - offsetInPart);
        ByteBuffer view = source.slice(source.position() + offsetInPart, length);
        offsetInPart += length;
        unsent -= length;
        return view;
    }

    @Override
    protected void onCompleteSuccess() {
        giveBack();
        done.succeeded();
    }

    @Override
    protected void onCompleteFailure(Throwable failure) {
        giveBack();
        done.failed(failure);
    }

    private void giveBack() {
        ended = true;
        UnreadReplies.Place held = place;
        if (held != null) {
            held.leave();
        }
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
