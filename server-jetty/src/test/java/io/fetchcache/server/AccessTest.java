package io.fetchcache.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.transport.Reply;
import io.fetchcache.transport.Route;
import java.io.IOException;
import java.net.Socket;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest {
    private static final Route ROUTE = new Route("POST", "/", call -> completedFuture(Reply.empty(200)));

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
    void onlyTheKeyOpensARoute(String authorization, int status) throws IOException {
        try (TestServer server = start("KEY")) {
            assertThat(server.send("POST /", "Authorization", authorization)).startsWith("HTTP/1.1 " + status);
        }
    }

    @Test
    void theKeyIsCheckedBeforeTheBodyIsRead() throws IOException {
        try (TestServer server = start("KEY");
                Socket caller = server.open("POST /", "Content-Length", "1000000")) {
            assertThat(new String(caller.getInputStream().readNBytes(12), UTF_8))
                    .isEqualTo("HTTP/1.1 401");
        }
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
    void otherSitesAreRefusedAndAllowedOnesMayRead(String protection, String host, String origin, int status)
            throws IOException {
        try (TestServer server = start(protection)) {
            String reply = server.send("POST /", "Host", host, "Origin", origin, "Authorization", "Bearer sesame");

            assertThat(reply).startsWith("HTTP/1.1 " + status);
            if (status == 200 && origin != null) {
                assertThat(reply)
                        .contains("Access-Control-Allow-Origin: " + origin, "Access-Control-Expose-Headers: *");
            } else {
                assertThat(reply).doesNotContain("Access-Control");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"cross-site,,403", "cross-site,https://chat.test,200", "none,,200", "same-origin,,200"})
    void anotherSitesImageCannotStartAFetch(String site, String origin, int status) throws IOException {
        try (TestServer server = start("LOOPBACK")) {
            assertThat(server.send("POST /", "Sec-Fetch-Site", site, "Origin", origin))
                    .startsWith("HTTP/1.1 " + status);
        }
    }

    private static TestServer start(String protection) throws IOException {
        Optional<String> key = protection.equals("KEY") ? Optional.of("sesame") : Optional.empty();
        return new TestServer(TestServer.rules(key, protection.equals("LOOPBACK")), 1 << 28, ROUTE);
    }
}
