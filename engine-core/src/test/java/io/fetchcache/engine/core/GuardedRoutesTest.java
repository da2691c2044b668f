package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.TO_LOOPBACK;
import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.redirect;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.domain.FetchException;
import io.fetchcache.domain.Reason;
import io.fetchcache.engine.core.address.AddressGuard;
import io.fetchcache.engine.core.address.Proxies;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import java.io.IOException;
import java.net.UnknownHostException;
import okhttp3.Credentials;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard and proxies on real connections, all of them to this test's own loopback servers. */
class GuardedRoutesTest {
    @AutoClose
    private final Origin origin = Origin.start();

    @AutoClose
    private final Origin proxy = Origin.start();

    @AutoClose
    private final UpstreamClient guarded =
            onLoopback().guard(AddressGuard.PUBLIC_ONLY).build();

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "2130706433", "[::ffff:127.0.0.1]", "looks-public.example"})
    void loopbackIsRefusedAndReceivesNothing(String host) {
        FetchException refusal = failureOf(text(guarded, "http://" + host + ":" + origin.port() + "/"));

        assertThat(refusal.reason()).isEqualTo(Reason.INVALID_REQUEST);
        assertThat(refusal).hasMessageContaining("AddressGuard.allowing");
        assertThat(origin.requests()).isEmpty();
    }

    @Test
    void aTrustedCallLeavesNoConnectionForAGuardedOne() {
        origin.serve("/", Answer.text("api"));
        UpstreamRequest request = UpstreamRequest.get("http://api.example:" + origin.port() + "/");

        assertThat(text(guarded, request.trusted()).join()).isEqualTo("api");
        assertThat(failureOf(text(guarded, request)).reason()).isEqualTo(Reason.INVALID_REQUEST);
        assertThat(origin.requests()).hasSize(1);
    }

    @Test
    void trustEndsWhereARedirectLeavesTheOrigin() {
        String url = origin.serve("/", redirect("http://inside.example:" + origin.port() + "/secret"));

        assertThat(failureOf(text(guarded, UpstreamRequest.get(url).trusted())).reason())
                .isEqualTo(Reason.INVALID_REQUEST);
        assertThat(origin.requests("/secret")).isEmpty();
    }

    @Test
    void aRendererIsNotHandedAPageThatTheGuardRefuses() {
        HttpUrl page = HttpUrl.get("http://inside.example/");

        assertThat(failureOf(text(
                                guarded,
                                UpstreamRequest.get(origin.url("/crawl")).onBehalfOf(page)))
                        .reason())
                .isEqualTo(Reason.INVALID_REQUEST);
        assertThat(failureOf(guarded.checkAddress(page)).reason()).isEqualTo(Reason.INVALID_REQUEST);
        assertThat(origin.requests()).isEmpty();
    }

    @Test
    void aProxyCarriesHostsThatOnlyItKnowsButNotOnesThatTheGuardRefuses() {
        proxy.serveOthers(Answer.text("proxied"));
        try (UpstreamClient client = behind("http://me:p%40ss@127.0.0.1:" + proxy.port())) {
            assertThat(text(client, "http://team_wiki.example/a").join()).isEqualTo("proxied");
            assertThat(failureOf(text(client, "http://inside.example/")).reason())
                    .isEqualTo(Reason.INVALID_REQUEST);
        }
        assertThat(proxy.requests()).singleElement().satisfies(request -> {
            assertThat(request.uri()).hasToString("http://team_wiki.example/a");
            assertThat(request.headers().getFirst("Proxy-Authorization")).isEqualTo(Credentials.basic("me", "p@ss"));
        });
    }

    @Test
    void httpsIsTunnelledAndARefusedTunnelIsNamed() throws IOException {
        try (RawServer tunnels = RawServer.replying("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
                UpstreamClient client = behind(tunnels.url("").replace("//", "//me:pass@"))) {
            assertThat(failureOf(text(client, "https://docs.example/a")))
                    .hasMessageContainingAll("the proxy for docs.example", "403");
            assertThat(tunnels.heads.get(0))
                    .startsWith("CONNECT docs.example:443")
                    .contains(Credentials.basic("me", "pass"));
        }
    }

    @Test
    void aProxyThatWantsCredentialsIsNamed() {
        proxy.serveOthers(Answer.status(407));
        try (UpstreamClient client = behind(proxy.url(""))) {
            assertThat(failureOf(text(client, "http://docs.example/a"))).hasMessageContaining("HTTP_PROXY");
        }
    }

    private static UpstreamClient behind(String proxyUrl) {
        return UpstreamClient.builder()
                .proxies(Proxies.of(proxyUrl, proxyUrl, null))
                .dns(host -> {
                    if (host.equals("inside.example") || host.equals("127.0.0.1")) {
                        return TO_LOOPBACK.lookup(host);
                    }
                    throw new UnknownHostException(host);
                })
                .build();
    }
}
