package io.fetchcache.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fetchcache.app.settings.ConfigException;
import io.fetchcache.app.settings.Settings;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindingTest {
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
        return Binding.allOf(Settings.read(environment)).stream()
                .map(binding -> binding.address().toString())
                .toList();
    }
}
