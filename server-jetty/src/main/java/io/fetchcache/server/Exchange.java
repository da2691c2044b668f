package io.fetchcache.server;

import io.fetchcache.server.Interceptors.Interceptor;
import io.fetchcache.transport.Reply;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;

/** One request and its response, on their way through the {@link Interceptors}. */
final class Exchange extends ReceivedCall implements UnreadReplies.Reader {
    private final MountedRoute mounted;
    private final Response response;
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private final Iterator<Interceptor> remaining;
    private boolean bodyRead;
    private volatile long lastWriteNanos;

    Exchange(
            Request request,
            Response response,
            MountedRoute mounted,
            Map<String, String> pathParameters,
            List<Interceptor> interceptors) {
        super(request, pathParameters);
        this.mounted = mounted;
        this.response = response;
        this.remaining = interceptors.iterator();
        response.getHeaders().put(REQUEST_ID, requestId());
    }

    /** Hands the request to the next interceptor. */
    CompletableFuture<Reply> proceed() {
        return remaining.next().intercept(this);
    }

    CompletableFuture<Reply> callEndpoint() {
        return answerWith(mounted.route());
    }

    MountedRoute mounted() {
        return mounted;
    }

    Response response() {
        return response;
    }

    @Override
    public void setBody(byte[] body) {
        super.setBody(body);
        bodyRead = true;
    }

    boolean hasUnreadBody() {
        return !bodyRead
                && (request().getLength() > 0 || request().getHeaders().contains(HttpHeader.TRANSFER_ENCODING));
    }

    /** Notes that the caller has taken all that was written so far. */
    @Override
    public void markActive() {
        lastWriteNanos = System.nanoTime();
    }

    @Override
    public long idleNanos() {
        return System.nanoTime() - lastWriteNanos;
    }

    @Override
    public void disconnect() {
        if (!ended.isDone()) {
            request().getConnectionMetaData().getConnection().getEndPoint().close();
        }
    }

    @Override
    public CompletableFuture<Void> ended() {
        return ended;
    }
}
