package io.fetchcache.adapter.mcp;

import io.fetchcache.support.Futures;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a tool call a server span, where no HTTP server has made one. It continues the trace named in {@code _meta}. */
final class ToolSpans {
    private final OpenTelemetry openTelemetry;

    ToolSpans(OpenTelemetry openTelemetry) {
        this.openTelemetry = openTelemetry;
    }

    CompletableFuture<Response> trace(
            String tool, Message call, CallContext context, Supplier<CompletableFuture<Response>> work) {
        Span span = openTelemetry
                .getTracer(ToolMetrics.SCOPE)
                .spanBuilder("tools/call " + tool)
                .setParent(openTelemetry
                        .getPropagators()
                        .getTextMapPropagator()
                        .extract(Context.root(), call, new MetaGetter()))
                .setSpanKind(SpanKind.SERVER)
                .setAttribute("request_id", context.requestId())
                .startSpan();
        CompletableFuture<Response> answer;
        try (Scope unused = span.makeCurrent()) {
            answer = work.get();
        }
        // The span ends before the answer goes on, since the process may exit as soon as that has been written.
        CompletableFuture<Response> result = Futures.map(answer, done -> {
            span.setStatus(done.failed() ? StatusCode.ERROR : StatusCode.UNSET).end();
            return done;
        });
        Futures.whenDone(result, (done, cancelled) -> {
            if (cancelled != null) {
                span.end();
            }
        });
        return result;
    }

    private static final class MetaGetter implements TextMapGetter<Message> {
        @Override
        public Iterable<String> keys(Message call) {
            return List.of();
        }

        @Override
        public @Nullable String get(@Nullable Message call, String name) {
            return call != null && call.meta().get(name) instanceof String value ? value : null;
        }
    }
}
