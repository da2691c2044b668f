package io.fetchcache.adapter.http;

import java.io.IOException;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpHeaderValue;
import org.eclipse.jetty.http.HttpVersion;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.eclipse.jetty.server.ConnectionMetaData;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/**
 * Learns that a waiting caller has closed its connection. Jetty does not read an HTTP/1 connection while a request is
 * in hand, so it would find out only by writing the reply, after the whole fetch.
 */
final class HangUpWatch implements Callback {

    private final Response response;
    private final Runnable onHangUp;
    private @Nullable SocketChannelEndPoint watched;

    private HangUpWatch(@Nullable SocketChannelEndPoint watched, Response response, Runnable onHangUp) {
        this.watched = watched;
        this.response = response;
        this.onHangUp = onHangUp;
    }

    /** Watches a request whose body has been read. Only plain HTTP/1 is watched: there, the socket is the request's. */
    static HangUpWatch start(Request request, Response response, Runnable onHangUp) {
        ConnectionMetaData connection = request.getConnectionMetaData();
        if (connection.getHttpVersion().getVersion() < HttpVersion.HTTP_2.getVersion()
                && connection.getConnection().getEndPoint() instanceof SocketChannelEndPoint socket) {
            HangUpWatch watch = new HangUpWatch(socket, response, onHangUp);
            socket.tryFillInterested(watch);
            return watch;
        }
        return new HangUpWatch(null, response, onHangUp);
    }

    /** Hands the socket back. Call it before the reply is written, because Jetty reads again as soon as it has been. */
    synchronized void stop() {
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
            } else if (read > 0) {
                // A request arrived just now and has lost a byte. Closing after this reply makes its sender repeat it.
                response.getHeaders().put(HttpHeader.CONNECTION, HttpHeaderValue.CLOSE);
            }
            return read < 0;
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
