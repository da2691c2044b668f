package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Product;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Runs the official MCP conformance suite. docs/contributing/mcp-conformance.md says why the other scenarios and checks do not apply. */
final class Conformance {
    private static final String SUITE = "it-tests/node_modules/@modelcontextprotocol/conformance/dist/index.js";

    private static final Map<String, List<String>> SCENARIOS = Map.of(
            "2025-11-25",
            List.of("server-initialize", "ping", "tools-list", "dns-rebinding-protection"),
            "2026-07-28",
            List.of(
                    "server-stateless",
                    "tools-list",
                    "caching",
                    "http-header-validation",
                    "server-sse-multiple-streams",
                    "dns-rebinding-protection"));

    /** Within those scenarios, the checks that need prompts, resources or the suite's own diagnostic tools. */
    private static final Set<String> NOT_APPLICABLE = Set.of(
            "sep-2549-prompts-list-caching-hints",
            "sep-2549-resources-list-caching-hints",
            "sep-2549-resources-templates-list-caching-hints",
            "sep-2575-server-rejects-undeclared-capability",
            "sep-2575-missing-capability-http-400",
            "sep-2575-http-server-no-independent-requests-on-stream",
            "sep-2575-server-no-log-without-loglevel");

    private Conformance() {}

    static void assertPasses(String url, String protocol, Path results) throws IOException {
        // One run of everything takes less time than starting Node for each scenario.
        ProcessBuilder suite = new ProcessBuilder(
                "node",
                Product.ROOT.resolve(SUITE).toString(),
                "server",
                "--url",
                url,
                "--suite",
                "all",
                "--spec-version",
                protocol,
                "--output-dir",
                results.toString());
        Product.Result run = Product.run(Product.withDefaults().configure(suite), new byte[0]);
        assertThat(results).as(run.stderr()).isNotEmptyDirectory();

        for (String scenario : SCENARIOS.get(protocol)) {
            assertThat(checks(results, scenario))
                    .as(scenario)
                    .filteredOn(
                            check -> !NOT_APPLICABLE.contains(check.path("id").asString()))
                    .anyMatch(check -> check.path("status").asString().equals("SUCCESS"))
                    .noneMatch(check -> Set.of("FAILURE", "WARNING")
                            .contains(check.path("status").asString()));
        }
    }

    private static JsonNode checks(Path results, String scenario) throws IOException {
        try (DirectoryStream<Path> runs = Files.newDirectoryStream(results, "server-" + scenario + "-2*")) {
            return JsonMapper.shared().readTree(runs.iterator().next().resolve("checks.json"));
        }
    }
}
