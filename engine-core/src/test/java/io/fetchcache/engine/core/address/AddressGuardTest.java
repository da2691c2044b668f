package io.fetchcache.engine.core.address;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fetchcache.domain.FetchException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import okhttp3.Dns;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pure checks: nothing here opens a socket or asks DNS. */
class AddressGuardTest {
    private static final Dns UNKNOWN = host -> {
        throw new UnknownHostException(host);
    };

    @ParameterizedTest
    @CsvSource(textBlock = """
            127.0.0.1, loopback
            127.1, loopback
            0x7f000001, loopback
            017700000001, loopback
            １２７。０。０。１, loopback
            [::1], loopback
            [::ffff:127.0.0.1], loopback
            [64:ff9b::7f00:1], loopback
            [2002:7f00:1::], loopback
            localhost., loopback
            app.localhost, loopback
            0, unspecified
            [::], unspecified
            10.0.0.1, private
            172.31.255.255, private
            0300.0250.1, private
            [fd12::1], private
            169.254.1.1, link-local
            [fe80::1], link-local
            100.64.0.1, carrier-grade NAT
            169.254.169.254, metadata
            168.63.129.16, metadata
            metadata.google.internal, metadata
            224.0.0.1, multicast
            [ff02::1], multicast
            255.255.255.255, reserved
            [::7f00:1], reserved
            [64:ff9b:1::1], reserved
            [2001::1], reserved
            """)
    void refusesEverySpellingOfAnAddressThatIsNotPublic(String host, String kind) {
        assertThatThrownBy(() -> AddressGuard.PUBLIC_ONLY.checkResolved(url(host), UNKNOWN))
                .isInstanceOf(FetchException.class)
                .hasMessageContainingAll(kind, "AddressGuard.allowing");
        assertThatCode(() -> AddressGuard.OFF.checkResolved(url(host), UNKNOWN)).doesNotThrowAnyException();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "203.0.113.7",
                "172.32.0.1",
                "100.128.0.1",
                "[2001:db8::1]",
                "[64:ff9b::cb00:7107]",
                "only-the-proxy-knows.example"
            })
    void passesTheRest(String host) {
        assertThatCode(() -> AddressGuard.PUBLIC_ONLY.checkResolved(url(host), UNKNOWN))
                .doesNotThrowAnyException();
    }

    @Test
    void refusesANameIfAnyOfItsAddressesIsPrivate() {
        Dns mixed = host -> List.of(InetAddress.getByName("203.0.113.7"), InetAddress.getByName("10.0.0.1"));

        assertThatThrownBy(() -> AddressGuard.PUBLIC_ONLY.checkResolved(url("mixed.example"), mixed))
                .hasMessageContaining("private");
    }

    @Test
    void allowedRangesOpenThemselvesAndNoMore() {
        AddressGuard guard = AddressGuard.allowing(List.of("10.1.0.0/17", " fd00:1::/32", "192.168.0.7"));

        for (String host : List.of("10.1.127.255", "[fd00:1::5]", "192.168.0.7", "[::ffff:10.1.0.1]")) {
            assertThatCode(() -> guard.checkLiteral(url(host))).doesNotThrowAnyException();
        }
        for (String host : List.of("10.1.128.0", "[fd00:2::5]", "192.168.0.8")) {
            assertThatThrownBy(() -> guard.checkLiteral(url(host))).isInstanceOf(FetchException.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"10/8", "010.0.0.0/8", "10.0.0.0/33", "10.0.0.256", "intranet.example", ":::/8", ""})
    void aRangeThatCouldBeMisreadIsRefused(String range) {
        assertThatThrownBy(() -> AddressGuard.allowing(List.of(range)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(range);
    }

    private static HttpUrl url(String host) {
        return HttpUrl.get("http://" + host + "/");
    }
}
