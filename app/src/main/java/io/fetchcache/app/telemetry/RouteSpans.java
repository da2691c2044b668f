package io.fetchcache.app.telemetry;

import io.fetchcache.support.Futures;
import io.fetchcache.transport.Call;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import io.opentelemetry.api.common.Attributes;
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

/** Gives each request a server span that continues the caller's trace. It names the route, never the URL. */
public final class RouteSpans {
    private RouteSpans() {}

    /** {@code route} with a span, or as it is when spans go nowhere. */
    public static Route trace(Telemetry telemetry, Route route) {
        if (!telemetry.traces()) {
            return route;
        }
        Tracer tracer = telemetry.getTracer(Telemetry.SCOPE);
        TextMapPropagator propagator = telemetry.getPropagators().getTextMapPropagator();
        Headers headers = new Headers();
        String name = route.method() + " " + route.path();
        Attributes attributes = Attributes.builder()
                .put("http.request.method", route.method())
                .put("http.route", route.path())
                .build();
        return new Route(route.method(), route.path(), call -> {
            Span span = tracer.spanBuilder(name)
                    .setParent(propagator.extract(Context.root(), call, headers))
                    .setSpanKind(SpanKind.SERVER)
                    .setAllAttributes(attributes)
                    .setAttribute("request_id", call.requestId())
                    .startSpan();
            CompletableFuture<Reply> result;
            try (Scope unused = span.makeCurrent()) {
                result = Futures.attempt(() -> route.endpoint().apply(call));
            }
            Futures.whenDone(result, (reply, failure) -> {
                int status = RouteMetrics.status(reply, failure);
                span.setAttribute("http.response.status_code", status)
                        .setStatus(status >= 500 ? StatusCode.ERROR : StatusCode.UNSET)
                        .end();
            });
            return result;
        });
    }

    private static final class Headers implements TextMapGetter<Call> {
        @Override
        public Iterable<String> keys(Call call) {
            return List.of();
        }

        @Override
        public @Nullable String get(@Nullable Call call, String name) {
            return call == null ? null : call.header(name).orElse(null);
        }
    }
}
