package io.fetchcache.app.server;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fetchcache.app.server.BrowserRules.Exposure;
import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.testing.FakeCall;
import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {
    private static final Route ROUTE = new Route("GET", "/", call -> completedFuture(Reply.empty(200)));

    @ParameterizedTest
    @CsvSource({
        "Bearer sesame,200",
        "bearer  sesame,200",
        "Bearer sesam,401",
        "Bearer sesame1,401",
        "Bearer SESAME,401",
        "Basic sesame,401",
        "sesame,401",
        "'Bearer ',401",
        ",401"
    })
    void onlyTheKeyOpensARoute(String authorization, int status) {
        assertThat(call(new ApiKey("sesame").guard(ROUTE), "Authorization", authorization)
                        .status())
                .isEqualTo(status);
    }

    @ParameterizedTest
    @CsvSource({
        "LOOPBACK, localhost:8080,,200",
        "LOOPBACK, [::1]:8080,,200",
        "LOOPBACK, host.docker.internal:8080,,200",
        "LOOPBACK, Proxy.test,,200",
        "LOOPBACK, other.test:8080,,403",
        "LOOPBACK, localhost.other.test,,403",
        "LOOPBACK, 127.0.0.1.other.test,,403",
        "LOOPBACK, localhost, http://localhost:3000,200",
        "LOOPBACK, localhost, https://chat.test,200",
        "LOOPBACK, localhost, http://chat.test,403",
        "LOOPBACK, localhost, http://127.0.0.1.other.test,403",
        "LOOPBACK, localhost, http://192.0.2.1,403",
        "LOOPBACK, localhost, null,403",
        "KEY, fetch.test,,200",
        "KEY, fetch.test, https://fetch.test,200",
        "KEY, fetch.test, https://other.test,403",
        "NOTHING, fetch.test,,200",
        "NOTHING, other.test, http://other.test,403",
        "NOTHING, 192.0.2.1:8080, http://192.0.2.1:8080,200"
    })
    void otherSitesAreRefusedAndAllowedOnesMayRead(Exposure exposure, String host, String origin, int status) {
        Route guarded = new BrowserRules(exposure, List.of("https://chat.test"), List.of("proxy.test")).guard(ROUTE);

        Reply reply = call(guarded, "Host", host, "Origin", origin);

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.headers().get("Access-Control-Allow-Origin")).isEqualTo(status == 200 ? origin : null);
        assertThat(reply.headers().get("Access-Control-Expose-Headers"))
                .isEqualTo(status == 200 && origin != null ? "*" : null);
    }

    @ParameterizedTest
    @CsvSource({"cross-site,,403", "cross-site,https://chat.test,200", "none,,200", "same-origin,,200"})
    void anotherSitesImageCannotStartAFetch(String site, String origin, int status) {
        assertThat(call(BrowserRules.refuseEmbedding(ROUTE), "Sec-Fetch-Site", site, "Origin", origin)
                        .status())
                .isEqualTo(status);
    }

    @Test
    void theDefaultAddressFacesTheNetworkOnlyWithAKey() {
        assertThat(addresses(Map.of())).containsExactly("127.0.0.1:8080");
        assertThat(addresses(Map.of("OMNIFEED_DEV_NO_AUTH", "true"))).containsExactly("127.0.0.1:8080");
        assertThat(addresses(Map.of("OMNIFEED_API_KEY", "k"))).containsExactly(":8080");
    }

    @ParameterizedTest
    @CsvSource({"OMNIFEED_LISTEN_ADDR,:8080", "OMNIFEED_MCP_LISTEN_ADDR,0.0.0.0:1", "OMNIFEED_METRICS_ADDR,[::]:1"})
    void noAddressFacesTheNetworkWithoutAKeyUnlessTold(String name, String address) {
        assertThatExceptionOfType(ConfigException.class)
                .isThrownBy(() -> addresses(Map.of(name, address)))
                .withMessageContainingAll(name, "OMNIFEED_API_KEY");
        assertThat(addresses(Map.of(name, address, "OMNIFEED_DEV_NO_AUTH", "1")))
                .contains(address);
    }

    private static List<String> addresses(Map<String, String> environment) {
        return Addresses.plan(Settings.read(environment)).stream()
                .map(binding -> binding.address().toString())
                .toList();
    }

    private static Reply call(Route route, String... namesAndValues) {
        Map<String, String> headers = new HashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            if (namesAndValues[i + 1] != null) {
                headers.put(namesAndValues[i], namesAndValues[i + 1]);
            }
        }
        return route.endpoint().apply(new FakeCall(Map.of(), headers, "")).join();
    }
}
