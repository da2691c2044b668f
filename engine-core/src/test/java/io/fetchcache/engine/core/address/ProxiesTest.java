package io.fetchcache.engine.core.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetSocketAddress;
import java.net.Proxy;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            docs.example | http://docs.example/ | false
            docs.example | http://v2.docs.example/ | false
            docs.example | http://mydocs.example/ | true
            a.example, .DOCS.example | http://docs.example./ | false
            *.docs.example | https://v2.docs.example/ | false
            docs.example:8443 | https://docs.example:8443/ | false
            docs.example:8443 | https://docs.example/ | true
            * | http://docs.example/ | false
            10.0.0.0/8 | http://10.2.3.4/ | false
            10.0.0.0/8 | http://203.0.113.7/ | true
            [fd00::1]:80 | http://[fd00::1]/ | false
            ,, | http://docs.example/ | true
            '' | http://localhost:11235/ | false
            '' | http://[::1]/ | false
            """)
    void noProxyExemptsDomainsPortsAndRanges(String noProxy, String url, boolean proxied) {
        Proxies proxies = Proxies.of("proxy.example:3128", "http://proxy.example:3128/", noProxy);

        assertThat(proxies.serverFor(HttpUrl.get(url)).isPresent()).isEqualTo(proxied);
    }

    @Test
    void eachSchemeHasItsOwnVariable() {
        Proxies proxies = Proxies.of(" ", "socks5://proxy.example", null);

        assertThat(proxies.serverFor(HttpUrl.get("http://docs.example/"))).isEmpty();
        assertThat(proxies.serverFor(HttpUrl.get("https://docs.example/")).map(Proxies.Server::proxy))
                .contains(new Proxy(Proxy.Type.SOCKS, InetSocketAddress.createUnresolved("proxy.example", 1080)));
    }

    @Test
    void aBadValueIsNamedButNotRepeated() {
        assertThatThrownBy(() -> Proxies.of(null, "ftp://me:secret@proxy.example", null))
                .hasMessageContaining("HTTPS_PROXY")
                .hasMessageNotContaining("secret");
    }
}
