package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class AlertRulesIT {
    @Test
    void eachAlertFiresOnItsFailureAndNoneOnAWorkingCache() {
        String tests = Product.ROOT.resolve("deploy/alerts.test.yaml").toString();

        Product.Result result = Product.run(new ProcessBuilder("promtool", "test", "rules", tests), new byte[0]);

        assertThat(result.exitCode()).as(result.stdout() + result.stderr()).isZero();
    }

    @Test
    void theDashboardsQueriesParseAndNameDocumentedMetrics(@TempDir Path folder) throws IOException {
        List<String> queries = JsonMapper.shared()
                .readTree(Product.ROOT.resolve("deploy/grafana-dashboard.json"))
                .findValuesAsString("expr");
        List<Map<String, String>> rules = queries.stream()
                .map(query -> Map.of("record", "panel", "expr", query.replaceAll("\\$__\\w+", "5m")))
                .toList();
        Path file = folder.resolve("rules.json");
        JsonMapper.shared().writeValue(file, Map.of("groups", List.of(Map.of("name", "dashboard", "rules", rules))));

        Product.Result result = Product.run(
                new ProcessBuilder("promtool", "check", "rules", "--lint=none", file.toString()), new byte[0]);

        assertThat(result.exitCode()).as(result.stdout() + result.stderr()).isZero();
        assertThat(Files.readString(Product.ROOT.resolve("docs/observability.md")))
                .contains(Pattern.compile("(omnifeed|process)_\\w+")
                        .matcher(queries.toString())
                        .results()
                        .map(name -> "`" + name.group().replace("_bucket", "") + "`")
                        .toList());
    }
}
