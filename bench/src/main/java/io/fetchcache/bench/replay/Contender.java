package io.fetchcache.bench.replay;

import io.fetchcache.bench.agents.Result;
import io.fetchcache.bench.agents.Transport;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** A fleet that agents can call. */
@FunctionalInterface
interface Contender {
    CompletableFuture<Result> call(int replica, Transport transport, String url, Map<String, Object> arguments);
}
