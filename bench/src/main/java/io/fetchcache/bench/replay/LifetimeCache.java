package io.fetchcache.bench.replay;

import io.fetchcache.bench.agents.Result;
import io.fetchcache.bench.agents.Stopwatch;
import io.fetchcache.bench.agents.Transport;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/**
 * The baseline: omnifeed's caching rules. Replicas share a store of unlimited size whose entries vanish after their
 * lifetime, and calls share a fetch only within a replica. It downloads pages, and keeps only the fact that it did.
 */
final class LifetimeCache implements Contender {
    private static final Result PAGE = Result.document("", Map.of());

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final BiFunction<Transport, String, String> keys;
    private final Map<String, Stopwatch> stored = new HashMap<>();
    private final Map<Flight, CompletableFuture<Result>> flights = new HashMap<>();

    private record Flight(int replica, String key) {}

    /** @param keys the key of a URL on a transport */
    LifetimeCache(BiFunction<Transport, String, String> keys) {
        this.keys = keys;
    }

    @Override
    public synchronized CompletableFuture<Result> call(
            int replica, Transport transport, String url, Map<String, Object> arguments) {
        String key = keys.apply(transport, url);
        Stopwatch age = stored.get(key);
        if (age != null && age.elapsed().compareTo(Trace.LIFETIME) < 0) {
            return CompletableFuture.completedFuture(PAGE);
        }
        return flights.computeIfAbsent(
                new Flight(replica, key),
                flight -> http.sendAsync(
                                HttpRequest.newBuilder(URI.create(url)).build(), HttpResponse.BodyHandlers.discarding())
                        .thenApplyAsync(reply -> land(flight, reply.statusCode())));
    }

    private synchronized Result land(Flight flight, int status) {
        flights.remove(flight);
        if (status != Sites.OK) {
            return Result.failure("upstream_error", true);
        }
        stored.put(flight.key(), new Stopwatch());
        return PAGE;
    }
}
