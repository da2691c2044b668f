package io.fetchcache.transport;

import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * Carries a request's id to the code that logs about it. It travels in OpenTelemetry's context, which the cache and
 * the jobs already hand from thread to thread.
 */
public final class RequestIds {
    private static final ContextKey<String> KEY = ContextKey.named("fetchcache-request-id");

    private RequestIds() {}

    /** Runs {@code work} as a part of the request {@code id}. */
    public static <T> T with(String id, Supplier<T> work) {
        try (Scope unused = Context.current().with(KEY, id).makeCurrent()) {
            return work.get();
        }
    }

    /** The id of the request that this thread is working for, or {@code none}. */
    public static String current() {
        return Objects.requireNonNullElse(Context.current().get(KEY), "none");
    }
}
