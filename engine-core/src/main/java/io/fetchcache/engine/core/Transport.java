package io.fetchcache.engine.core;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.BodyBudget.Body;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.core.address.Proxies;
import io.fetchcache.support.DaemonThreads;
import io.fetchcache.support.Futures;
import java.io.IOException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import okhttp3.Call;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Response;

/** Sends one request and downloads its reply, on a thread that is held for as long as the host's turn is. */
final class Transport {
    private static final int LOOKUP_THREADS = 16;

    private final AddressGuard guard;
    private final Proxies proxies;
    private final Dns dns;
    private final String userAgent;
    private final Connections connections;
    private final BodyReader bodies;
    private final HostBudgets budgets;
    private final UpstreamTelemetry telemetry;
    private final InstantSource clock;
    private final ExecutorService transfers = DaemonThreads.onDemand("fetchcache-upstream");
    private final ExecutorService lookups = DaemonThreads.atMost(LOOKUP_THREADS, "fetchcache-lookup");

    /** A reply with its body in memory. It keeps the host's turn, so that downloads cannot outrun conversion. */
    record Download(UpstreamResponse response, Reservation body, Reservation turn) implements Reservation {
        @Override
        public void close() {
            body.close();
            turn.close();
        }
    }

    Transport(UpstreamClient.Builder settings, BodyReader bodies, HostBudgets budgets, UpstreamTelemetry telemetry) {
        this.guard = settings.guard;
        this.proxies = settings.proxies;
        this.dns = settings.dns;
        this.userAgent = settings.userAgent;
        this.clock = settings.clock;
        this.connections = new Connections(guard, dns);
        this.bodies = bodies;
        this.budgets = budgets;
        this.telemetry = telemetry;
    }

    /**
     * Does what needs no turn, so that a refused address spends none and a slow first start does not eat the spacing.
     *
     * @return what sends the request when given the turn; cancelling its future closes the connection
     * @throws FetchException if the URL spells an address that the guard refuses
     */
    Function<Reservation, CompletableFuture<Download>> prepare(UpstreamRequest request, UpstreamSession session) {
        request.guardedUrl().ifPresent(guard::checkLiteral);
        Connections.Route route = new Connections.Route(request.isTrusted(), proxies.serverFor(request.url()));
        OkHttpClient client = connections.clientFor(route);
        return turn -> {
            Call call =
                    client.newCall(request.toOkHttp(userAgent, session.cookies().headerFor(request.url()))
                            .tag(Connections.AttemptListener.class, telemetry.attempts(session.engine()))
                            .build());
            CompletableFuture<Download> result = new CompletableFuture<>();
            Futures.whenDone(result, (download, failure) -> {
                if (failure != null) {
                    call.cancel();
                }
            });
            transfers.execute(() -> {
                UpstreamTelemetry.Transfer transfer = telemetry.start(request, session);
                try {
                    Download download =
                            download(call, request, session, route.proxy().isPresent(), turn);
                    transfer.answered(download.response().status());
                    if (!result.complete(download)) {
                        download.close();
                    }
                } catch (RuntimeException | Error e) {
                    transfer.failed(
                            call.isCanceled()
                                    ? Reason.CANCELED
                                    : FetchException.from(e).reason());
                    turn.close();
                    result.completeExceptionally(e);
                }
            });
            return result;
        };
    }

    CompletableFuture<Void> checkAddress(HttpUrl url) {
        return Futures.attempt(() -> CompletableFuture.runAsync(() -> guard.checkResolved(url, dns), lookups));
    }

    void close() {
        transfers.shutdown();
        lookups.shutdown();
        connections.close();
    }

    private Download download(
            Call call, UpstreamRequest request, UpstreamSession session, boolean proxied, Reservation turn) {
        if (proxied || request.isOnBehalf()) {
            request.guardedUrl().ifPresent(url -> guard.checkResolved(url, dns));
        }
        try (Response reply = call.execute()) {
            session.cookies().accept(request.url(), reply.headers());
            Optional<Duration> hold =
                    Holds.of(reply.code(), reply.headers(), request.holdAfter(reply.headers()), clock.instant());
            if (hold.isPresent() && !request.isOnBehalf()) {
                telemetry.held(session.engine());
                // The fleet must know before the caller does, who may ask another replica at once.
                budgets.hold(HostQueue.hostOf(request.url()), hold.get()).join();
            }
            boolean follows = request.followsRedirects()
                    && UpstreamResponse.redirectTarget(reply.code(), reply.headers())
                            .isPresent();
            // A 304 may state the length of the body that it does not send, and OkHttp would wait for that.
            Body body = follows || reply.code() == 304 || reply.code() == 204 ? bodies.none() : bodies.read(reply);
            return new Download(
                    new UpstreamResponse(request, reply.code(), reply.headers(), body.bytes(), hold), body, turn);
        } catch (IOException e) {
            throw call.isCanceled() ? Failures.closed() : Failures.ofConnection(request.url(), proxied, e);
        }
    }
}
