package example;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.fetchcache.arch.HexagonalRules;
import org.junit.jupiter.api.Test;

class ConverterRulesTest {
    @Test
    void aConverterWithAnHttpClientFailsTheBuild() {
        HexagonalRules rules = HexagonalRules.under("example.shop")
                .domain("example.shop.model")
                .converters("example.shop.invoice");

        AssertionError report = assertThrows(AssertionError.class, rules::check);

        assertTrue(report.getMessage().contains("no converter uses the network"));
        assertTrue(report.getMessage().contains("example.shop.invoice.InvoiceConverter"));
    }
}
