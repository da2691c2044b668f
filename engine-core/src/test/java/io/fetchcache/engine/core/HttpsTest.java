package io.fetchcache.engine.core;

import static io.fetchcache.engine.core.Fetching.TO_LOOPBACK;
import static io.fetchcache.engine.core.Fetching.failureOf;
import static io.fetchcache.engine.core.Fetching.onLoopback;
import static io.fetchcache.engine.core.Fetching.text;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fetchcache.engine.core.address.Proxies;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.SelfSigned;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.TreeSet;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import okhttp3.Credentials;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** TLS to a loopback origin, which answers with the names of the headers that it got: direct and through proxies. */
class HttpsTest {
    private static final String TRUST_STORE = "javax.net.ssl.trustStore";

    @TempDir
    private static Path folder;

    private static HttpsServer origin;

    @BeforeAll
    static void start() throws IOException, GeneralSecurityException {
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(SelfSigned.generate(keyStore(), "dns:docs.example"), SelfSigned.PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        origin = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        origin.setHttpsConfigurator(new HttpsConfigurator(tls));
        origin.createContext("/", exchange -> {
            try (exchange) {
                Answer.text(new TreeSet<>(exchange.getRequestHeaders().keySet()).toString())
                        .handle(exchange);
            }
        });
        origin.start();
    }

    @AfterEach
    void trustTheUsualAuthorities() {
        System.clearProperty(TRUST_STORE);
        System.clearProperty(TRUST_STORE + "Password");
    }

    @AfterAll
    static void stop() {
        origin.stop(0);
    }

    @Test
    void aTrustedCertificateServesItsOwnNameAndNoOther() {
        trustTheOrigin();
        try (UpstreamClient client = onLoopback().build()) {
            assertThat(text(client, "https://docs.example:" + port()).join()).contains("User-agent");
            assertThat(failureOf(text(client, "https://other.example:" + port())))
                    .hasMessageContaining("its TLS certificate is for another name");
        }
    }

    @Test
    void anUnknownAuthorityIsNamed() {
        try (UpstreamClient client = onLoopback().build()) {
            assertThat(failureOf(text(client, "https://docs.example:" + port())))
                    .hasMessageContaining("its TLS certificate does not lead to an authority that this server trusts");
        }
    }

    @Test
    void aProxyTunnelsItAndKeepsItsCredentialsFromTheOrigin() throws IOException {
        trustTheOrigin();
        try (Tunnel proxy = new Tunnel(port());
                UpstreamClient client = behind("http://me:pass@127.0.0.1:" + proxy.port())) {
            assertThat(text(client, "https://docs.example/").join())
                    .contains("User-agent")
                    .doesNotContainIgnoringCase("authorization");
            assertThat(proxy.asked)
                    .singleElement()
                    .asString()
                    .startsWith("CONNECT docs.example:443")
                    .contains(Credentials.basic("me", "pass"));
        }
    }

    @Test
    void aSocksProxyResolvesTheNameAndCarriesBothSchemes() throws IOException {
        trustTheOrigin();
        try (Origin plain = Origin.start();
                Tunnel toPlain = new Tunnel(plain.port());
                Tunnel toSecure = new Tunnel(port());
                UpstreamClient client =
                        behind("socks5://127.0.0.1:" + toPlain.port(), "socks5://127.0.0.1:" + toSecure.port())) {
            plain.serve("/", Answer.text("plain"));

            assertThat(text(client, "http://docs.example/").join()).isEqualTo("plain");
            assertThat(text(client, "https://docs.example/").join()).contains("User-agent");
            assertThat(toPlain.asked).containsExactly("docs.example:80");
            assertThat(toSecure.asked).containsExactly("docs.example:443");
        }
    }

    private static UpstreamClient behind(String proxy) {
        return behind(proxy, proxy);
    }

    /** Only the proxies know the origin's name. */
    private static UpstreamClient behind(String httpProxy, String httpsProxy) {
        return UpstreamClient.builder()
                .proxies(Proxies.of(httpProxy, httpsProxy, null))
                .dns(host -> {
                    if (host.equals("127.0.0.1")) {
                        return TO_LOOPBACK.lookup(host);
                    }
                    throw new UnknownHostException(host);
                })
                .build();
    }

    /** As an operator would, for a private authority. */
    private static void trustTheOrigin() {
        System.setProperty(TRUST_STORE, keyStore().toString());
        System.setProperty(TRUST_STORE + "Password", SelfSigned.PASSWORD);
    }

    private static Path keyStore() {
        return folder.resolve("keys.p12");
    }

    private static int port() {
        return origin.getAddress().getPort();
    }
}
