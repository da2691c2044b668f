package io.fetchcache.server;

import io.fetchcache.transport.Reply;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a waiting caller has closed its connection. Jetty does not read an HTTP/1 connection during a request,
 * so it would find out only by writing the reply, after the whole fetch.
 */
final class HangUpWatch implements Callback {

    private final Response response;
    private final Runnable onHangUp;
    private @Nullable SocketChannelEndPoint watched;

    private HangUpWatch(Response response, Runnable onHangUp) {
        this.response = response;
        this.onHangUp = onHangUp;
    }

    /** Cancels the rest of the work if the caller hangs up before its reply is ready. The body must have been read. */
    static CompletableFuture<Reply> intercept(Exchange exchange) {
        return await(exchange.proceed(), exchange);
    }

    /** Cancels {@code reply} if the caller hangs up first. The result ends when the socket is free to be written to. */
    static CompletableFuture<Reply> await(CompletableFuture<Reply> reply, Exchange exchange) {
        if (reply.isDone()) {
            return reply;
        }
        // The connection is silent because of us, not the caller. Endpoints have their own deadlines.
        exchange.request().addIdleTimeoutListener(timeout -> false);
        exchange.request().addFailureListener(failure -> reply.cancel(false));
        HangUpWatch watch = new HangUpWatch(exchange.response(), () -> reply.cancel(false));
        watch.start(exchange.request().getConnectionMetaData());
        return reply.whenComplete((ready, cancelled) -> watch.stop());
    }

    /** Only plain HTTP/1 is watched, because only there does the socket belong to one request. */
    private synchronized void start(ConnectionMetaData connection) {
        if (connection.getHttpVersion().getVersion() < HttpVersion.HTTP_2.getVersion()
                && connection.getConnection().getEndPoint() instanceof SocketChannelEndPoint socket) {
            watched = socket;
            socket.tryFillInterested(this);
        }
    }

    /** Hands the socket back. Call it before the reply is written, because Jetty reads again as soon as it has been. */
    private synchronized void stop() {
        SocketChannelEndPoint socket = watched;
        watched = null;
        if (socket != null) {
            // Failing an interest is the only way to withdraw it.
            socket.getFillInterest().onFail(new EofException("The reply is ready"));
            // The reader's time to take the reply starts now.
            socket.notIdle();
        }
    }

    /** The socket has something to read: its end, or a pipelined request. */
    @Override
    public void succeeded() {
        if (hasEnded()) {
            onHangUp.run();
        }
    }

    private synchronized boolean hasEnded() {
        SocketChannelEndPoint socket = watched;
        try {
            if (socket == null || socket.getChannel().socket().getInputStream().available() > 0) {
                return false;
            }
            // Only a read tells the end from a false alarm.
            int read = socket.fill(BufferUtil.allocate(1));
            if (read == 0) {
                socket.tryFillInterested(this);
            } else if (read > 0 && !response.isCommitted()) {
                // A request arrived just now and has lost a byte. Closing after this reply makes its sender repeat it.
                response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
            }
            return read < 0 || (read > 0 && response.isCommitted());
        } catch (IOException reset) {
            return true;
        }
    }

    @Override
    public void failed(Throwable cause) {
        if (isWatching()) {
            onHangUp.run();
        }
    }

    private synchronized boolean isWatching() {
        return watched != null;
    }

    @Override
    public InvocationType getInvocationType() {
        return InvocationType.NON_BLOCKING;
    }
}
