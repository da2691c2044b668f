package io.fetchcache.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.fetchcache.testing.Product;
import io.fetchcache.testing.Replica;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Sections, questions and the outline of a real page, through every interface. */
class ExcerptsIT {
    private static final String FILLER =
            "<p>Gulls circle the harbour wall while the boats wait outside, and nobody is in any hurry.</p>".repeat(60);
    private static final String MANUAL = "<title>Tide tables</title><main><h1>Tide tables</h1><h2>Birds</h2>" + FILLER
            + "<h2>Settings</h2><dl><dt id=\"opt-datum\">chart_datum</dt><dd>The level that <a href=\"/d\">depths</a>"
            + " are measured from.</dd><dt id=\"opt-zone\">time_zone</dt><dd>Hours from Greenwich.</dd></dl>"
            + "<h2>Boats</h2>" + FILLER + "</main>";
    private static final String ANSWER = "are measured from.";

    private static Origin origin;
    private static Replica server;

    @BeforeAll
    static void start() {
        origin = Origin.start();
        server = Product.onLoopback().serve();
    }

    @AfterAll
    static void stop() {
        server.close();
        origin.close();
    }

    @Test
    void anyNumberOfPartsOnAnyTransportCostOneRequest() {
        String url = origin.serve("/manual", Answer.html(MANUAL));

        assertThat(tool(Map.of("url", url + "#opt-datum")))
                .contains("Tide tables > Settings", ANSWER)
                .doesNotContain("Greenwich");
        assertThat(tool(Map.of("url", url, "query", "measuring depth")))
                .contains(ANSWER)
                .doesNotContain("Gulls");
        assertThat(server.fetch(url, "section=Settings", "links=false").text())
                .contains("that depths are", "Greenwich")
                .doesNotContain("Gulls");
        assertThat(server.fetch(url, "outline=true").text()).contains("  - Boats (start_char=");
        assertThat(server.fetch(url + "#opt-datum").text())
                .startsWith("# Tide tables")
                .contains("Gulls");
        String job = server.post("/v1/jobs", "{\"url\":\"" + url + "\",\"query\":\"hours & Greenwich?\"}")
                .http()
                .headers()
                .firstValue("Location")
                .orElseThrow();
        assertThat(server.get(job + "&wait=10")
                        .json()
                        .at("/document/page_content")
                        .asString())
                .contains("Hours from Greenwich.")
                .doesNotContain("Gulls");

        assertThat(origin.requests("/manual")).hasSize(1);
    }

    @Test
    void theCommandLineAsksQuestionsToo() {
        String url = origin.serve("/for-fetch", Answer.html(MANUAL));

        Product.Result run = Product.onLoopback().run("fetch", "--query", "chart_datum", "--links=false", url);

        assertThat(run.stdout())
                .as(run.stderr())
                .contains("that depths " + ANSWER)
                .doesNotContain("Gulls");
    }

    @Test
    void modelsAreShownTwelveArguments() {
        String list = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}";

        assertThat(server.post("/mcp", list)
                        .json()
                        .at("/result/tools/0/inputSchema/properties")
                        .propertyNames())
                .hasSize(12)
                .contains("query", "section", "outline", "links");
    }

    private static String tool(Map<String, ?> arguments) {
        return Mcp.text(server.post("/mcp", Mcp.call(1, arguments)).json());
    }
}
