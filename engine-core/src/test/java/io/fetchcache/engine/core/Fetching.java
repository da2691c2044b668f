package io.fetchcache.engine.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fetchcache.domain.FetchException;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Eventually;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import okhttp3.Dns;

/** What the client's tests share. Every host name leads to loopback, so nothing else is looked up or dialled. */
final class Fetching {
    static final Duration TIMEOUT = Duration.ofSeconds(30);
    static final Dns TO_LOOPBACK = host -> List.of(InetAddress.getLoopbackAddress());

    private Fetching() {}

    static UpstreamClient.Builder onLoopback() {
        return UpstreamClient.builder()
                .guard(AddressGuard.allowing(List.of("127.0.0.0/8")))
                .dns(TO_LOOPBACK)
                .hostBudget(new HostBudget(4, Duration.ZERO));
    }

    static CompletableFuture<String> text(UpstreamClient client, String url) {
        return text(client, UpstreamRequest.get(url));
    }

    static CompletableFuture<String> text(UpstreamClient client, UpstreamRequest request) {
        return client.session("page", TIMEOUT)
                .send(request, response -> response.requireSuccess().utf8());
    }

    static FetchException failureOf(CompletableFuture<?> future) {
        Throwable thrown = catchThrowable(future::join);
        assertThat(thrown).as("the failure").isNotNull();
        assertThat(FetchException.unwrap(thrown)).isInstanceOf(FetchException.class);
        return FetchException.from(thrown);
    }

    static Answer redirect(String location) {
        return Answer.status(302).withHeader("Location", location);
    }

    static void awaitIdle(UpstreamClient client) {
        Eventually.holds("everything is released", () -> client.fetchesInFlight() == 0 && client.bytesInFlight() == 0);
    }
}
