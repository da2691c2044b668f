package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.core.address.Proxies;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import java.io.IOException;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import okhttp3.Call;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import okhttp3.Response;

/**
 * Sends one request to an allowed address and downloads its reply, on a thread of its own. If the reply asks for a
 * pause, it puts the host on hold.
 */
final class Transport {
    private static final int LOOKUP_THREADS = 16;

    private final AddressGuard guard;
    private final Proxies proxies;
    private final Dns dns;
    private final String userAgent;
    private final HttpClients clients;
    private final BodyDecoder bodies;
    private final HostBudgets budgets;
    private final UpstreamTelemetry telemetry;
    private final InstantSource clock;
    private final ExecutorService transfers = DaemonThreads.onDemand("fetchcache-upstream");
    private final ExecutorService lookups = DaemonThreads.atMost(LOOKUP_THREADS, "fetchcache-lookup");

    Transport(UpstreamClient.Builder settings, BodyDecoder bodies, HostBudgets budgets, UpstreamTelemetry telemetry) {
        this.guard = settings.guard;
        this.proxies = settings.proxies;
        this.dns = settings.dns;
        this.userAgent = settings.userAgent;
        this.clock = settings.clock;
        this.clients = new HttpClients(guard, dns);
        this.bodies = bodies;
        this.budgets = budgets;
        this.telemetry = telemetry;
    }

    /**
     * Does what needs no turn at the host, so that a refused address spends none, and so that loading the HTTP client
     * does not shorten the spacing between the first two requests.
     *
     * @throws FetchException if the URL spells an address that the guard refuses
     */
    void prepare(UpstreamRequest request) {
        request.guardedUrl().ifPresent(guard::checkLiteral);
        clients.clientFor(routeOf(request));
    }

    /** Sends a request and downloads its reply into {@code body}. Cancelling the future closes the connection. */
    CompletableFuture<UpstreamResponse> send(UpstreamRequest request, UpstreamSession session, Body body) {
        Call call = clients.clientFor(routeOf(request))
                .newCall(request.toOkHttp(userAgent, session.cookies.headerFor(request.url()))
                        .tag(HttpClients.AttemptListener.class, telemetry.attempts(session.engine))
                        .build());
        CompletableFuture<UpstreamResponse> result =
                CompletableFuture.supplyAsync(() -> download(call, request, session, body), transfers);
        Futures.whenDone(result, (response, failure) -> {
            if (failure != null) {
                call.cancel();
            }
        });
        return result;
    }

    CompletableFuture<Void> checkAddress(HttpUrl url) {
        return Futures.attempt(() -> CompletableFuture.runAsync(() -> guard.checkResolved(url, dns), lookups));
    }

    void close() {
        transfers.shutdown();
        lookups.shutdown();
        clients.close();
    }

    private HttpClients.Route routeOf(UpstreamRequest request) {
        return new HttpClients.Route(request.isTrusted(), proxies.serverFor(request.url()));
    }

    private UpstreamResponse download(Call call, UpstreamRequest request, UpstreamSession session, Body body) {
        boolean proxied = routeOf(request).proxy().isPresent();
        UpstreamTelemetry.Transfer transfer = telemetry.start(request, session);
        try {
            if (proxied || request.isOnBehalf()) {
                request.guardedUrl().ifPresent(url -> guard.checkResolved(url, dns));
            }
            try (Response reply = call.execute()) {
                session.cookies.accept(request.url(), reply.headers());
                UpstreamResponse response = new UpstreamResponse(request, reply.code(), reply.headers(), body);
                // A 304 may state the length of the body that it does not send, and OkHttp would wait for that.
                if (!response.isRedirectToFollow() && reply.code() != 304 && reply.code() != 204) {
                    bodies.read(reply, body);
                }
                holdIfAsked(request, response, session);
                transfer.answered(reply.code());
                return response;
            }
        } catch (IOException | RuntimeException e) {
            FetchException failure = call.isCanceled()
                    ? Failures.closed()
                    : e instanceof IOException io
                            ? Failures.ofConnection(request.url(), proxied, io)
                            : FetchException.from(e);
            transfer.failed(failure.reason());
            throw failure;
        }
    }

    private void holdIfAsked(UpstreamRequest request, UpstreamResponse response, UpstreamSession session) {
        response.hold =
                RetryAfter.of(response.status(), response.headers(), request.holdAfter(response), clock.instant());
        if (response.hold.isPresent() && !request.isOnBehalf()) {
            telemetry.held(session.engine);
            // Waits until the fleet knows, because the caller may ask another replica as soon as it is told.
            budgets.hold(HostBudget.hostOf(request.url()), response.hold.get()).join();
        }
    }
}
