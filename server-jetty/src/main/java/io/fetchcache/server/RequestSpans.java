package io.fetchcache.server;

import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.context.propagation.TextMapGetter;
import io.opentelemetry.context.propagation.TextMapPropagator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Gives a request a server span that continues the caller's trace. The span names the route, never the URL. */
final class RequestSpans implements Interceptors.Interceptor, TextMapGetter<Call> {
    private final Tracer tracer;
    private final TextMapPropagator propagator;

    RequestSpans(OpenTelemetry telemetry) {
        tracer = telemetry.getTracer(RequestMetrics.SCOPE);
        propagator = telemetry.getPropagators().getTextMapPropagator();
    }

    @Override
    public CompletableFuture<Reply> intercept(Exchange exchange) {
        // Open routes get no span: probes and scrapes would drown the requests that matter.
        if (!tracer.isEnabled() || !exchange.mounted().needsKey()) {
            return exchange.proceed();
        }
        Route route = exchange.mounted().route();
        Span span = tracer.spanBuilder(route.method() + " " + route.path())
                .setParent(propagator.extract(Context.root(), exchange, this))
                .setSpanKind(SpanKind.SERVER)
                .setAttribute("http.request.method", route.method())
                .setAttribute("http.route", route.path())
                .setAttribute("request_id", exchange.requestId())
                .startSpan();
        try (Scope unused = span.makeCurrent()) {
            CompletableFuture<Reply> result = exchange.proceed();
            Futures.whenDone(result, (reply, hungUp) -> {
                int status = RequestMetrics.status(reply);
                span.setAttribute("http.response.status_code", status)
                        .setStatus(status >= 500 ? StatusCode.ERROR : StatusCode.UNSET)
                        .end();
            });
            return result;
        }
    }

    @Override
    public Iterable<String> keys(Call call) {
        return List.of();
    }

    @Override
    public @Nullable String get(@Nullable Call call, String name) {
        return call == null ? null : call.header(name).orElse(null);
    }
}
