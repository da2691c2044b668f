package io.fetchcache.server;

import io.fetchcache.support.MemoryBudget;
import io.fetchcache.support.Timer;
import io.fetchcache.transport.Reply;
import io.opentelemetry.api.OpenTelemetry;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The steps that every request passes through, in order. Its reply passes back through them in reverse. */
final class Interceptors {
    private Interceptors() {}

    /** One step. It answers the request itself, or calls {@link Exchange#proceed} once. It must not block. */
    @FunctionalInterface
    interface Interceptor {
        CompletableFuture<Reply> intercept(Exchange exchange);
    }

    /** For a server that checks access and reports on its requests. */
    static List<Interceptor> all(
            AccessRules access, RequestMetrics metrics, OpenTelemetry telemetry, MemoryBudget memory) {
        return List.of(
                // First, so that it counts each request once, under the status that is sent.
                metrics::intercept,
                new BrowserCheck(access),
                new ApiKeyCheck(access),
                // After the key, so that a stranger's upload takes no memory.
                new BodyReader(memory),
                HangUpWatch::intercept,
                new RequestSpans(telemetry),
                new UnreadReplies(memory, Timer.SYSTEM),
                Exchange::callEndpoint);
    }

    /** For a server whose owner checks access and reports on requests in another way. */
    static List<Interceptor> essential(MemoryBudget memory) {
        return List.of(
                new BodyReader(memory),
                HangUpWatch::intercept,
                new UnreadReplies(memory, Timer.SYSTEM),
                Exchange::callEndpoint);
    }
}
