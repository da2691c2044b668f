package example;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.fetchcache.arch.HexagonalRules;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    @Test
    void aTransportThatReachesTheCacheFailsTheBuild() {
        HexagonalRules rules = HexagonalRules.under("example.shop")
                .domain("example.shop.model")
                .transports("example.shop.rest")
                .cache("example.shop.cache");

        // Your own test would just call rules.check().
        AssertionError report = assertThrows(AssertionError.class, rules::check);

        assertTrue(report.getMessage().contains("no transport reaches the cache"));
        assertTrue(report.getMessage().contains("example.shop.rest.OrderRoutes"));
    }
}
