package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Product;
import org.junit.jupiter.api.Test;

class AlertRulesIT {
    @Test
    void eachAlertFiresOnItsFailureAndNoneOnAWorkingCache() {
        String tests = Product.ROOT.resolve("deploy/alerts.test.yaml").toString();

        Product.Result result = Product.run(new ProcessBuilder("promtool", "test", "rules", tests), new byte[0]);

        assertThat(result.exitCode()).as(result.stdout() + result.stderr()).isZero();
    }
}
