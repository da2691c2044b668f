package example.tides;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.AbstractModule;
import com.google.inject.multibindings.ProvidesIntoSet;
import io.fetchcache.adapter.mcp.McpTool;
import io.fetchcache.adapter.mcp.ToolResult;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.sites.Site;
import io.fetchcache.app.sites.Sites;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.wiring.Application;
import io.fetchcache.convert.Conversion;
import io.fetchcache.convert.ConversionBudget;
import io.fetchcache.convert.Converter;
import io.fetchcache.convert.Source;
import io.fetchcache.domain.Engine;
import io.fetchcache.engine.core.UpstreamClient;
import io.fetchcache.testing.Answer;
import io.fetchcache.testing.Origin;
import io.modelcontextprotocol.modern.McpSchema.Tool;
import io.opentelemetry.api.OpenTelemetry;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Adds a site, a converter and an MCP tool from outside the product's packages. */
class ExtensionTest {
    private static final class Extensions extends AbstractModule {
        @ProvidesIntoSet
        Site tides() {
            return new TidesSite();
        }

        @ProvidesIntoSet
        Converter logbooks() {
            return new LogbookConverter();
        }

        @ProvidesIntoSet
        McpTool moon() {
            return new MoonTool();
        }
    }

    private static final class LogbookConverter implements Converter {
        @Override
        public String name() {
            return "logbooks";
        }

        @Override
        public boolean accepts(Source source) {
            return source.mediaType().equals("application/x-logbook");
        }

        @Override
        public Conversion convert(Source source, ConversionBudget budget) {
            return Conversion.markdown("# Logbook\n\n" + new String(source.bytes(), UTF_8));
        }
    }

    private static final class MoonTool implements McpTool {
        @Override
        public Tool definition() {
            return Tool.builder("moon", Map.of("type", "object")).build();
        }

        @Override
        public CompletableFuture<ToolResult> call(Map<String, Object> arguments) {
            return completedFuture(ToolResult.of("The moon is full."));
        }
    }

    private final Origin origin = Origin.start();
    private final Settings settings = Settings.read(
            Map.of(
                    "OMNIFEED_TIDES_API_URL",
                    origin.url(""),
                    "OMNIFEED_ALLOW_CIDRS",
                    "127.0.0.1/32",
                    "OMNIFEED_PER_DOMAIN_DELAY",
                    "0"),
            new TidesSite().settings());
    private final Application application = new Application(settings, Telemetry.unscraped(Map.of()), new Extensions());

    @AfterEach
    void stop() {
        application.close();
        origin.close();
    }

    @Test
    void theToolListHasTheAddedToolAndTheEnginesArgument() {
        JsonNode tools = ask("tools/list", "{}").path("tools");

        assertThat(tools.valueStream().map(tool -> tool.path("name").asString()))
                .containsExactly("fetch_url", "moon");
        assertThat(tools.at("/0/description").asString()).contains("Reddit threads", "tide tables");
        assertThat(tools.at("/0/inputSchema/properties/days/type").asString()).isEqualTo("integer");
        assertThat(call("moon", "{}")).isEqualTo("The moon is full.");
    }

    @Test
    void theEnginesArgumentReachesItAndIsPartOfTheKey() {
        origin.serve("/tables/brest", Answer.text("High at 06:12"));

        assertThat(fetch("https://tides.example/port/brest", ",'days':'3'")).contains("High at 06:12");
        fetch("http://www.tides.example/port/brest/", ",'days':3");
        fetch("https://tides.example/port/brest", "");

        assertThat(origin.requests()).map(request -> request.uri().getQuery()).containsExactly("days=3", "days=1");
        assertThat(settings.warnings()).isEmpty();
    }

    @Test
    void theConverterReadsItsType() {
        String url = origin.serve("/voyage", Answer.of("application/x-logbook", "Left at dawn.".getBytes(UTF_8)));

        assertThat(fetch(url, "")).endsWith("# Logbook\n\nLeft at dawn.");
    }

    @Test
    void eachBuiltInSiteSaysWhatItsEngineDoes() {
        try (UpstreamClient client = UpstreamClient.builder().build()) {
            for (Site site : Sites.BUILT_IN) {
                Engine engine = site.engine(client, settings, OpenTelemetry.noop());
                assertThat(engine.name()).isEqualTo(site.name());
                assertThat(engine.capabilities()).isEqualTo(site.capabilities());
            }
        }
    }

    @Test
    void theManualShowsThisEngine() throws IOException {
        String manual = Files.readString(Path.of("../docs/extending-engines.md"));

        for (String name : List.of("TidesEngine", "TidesSite")) {
            String source = Files.readString(Path.of("src/test/java/example/tides/" + name + ".java"));
            assertThat(manual).contains(source.substring(source.indexOf("/**")));
        }
    }

    private String fetch(String url, String moreArguments) {
        return call("fetch_url", "{'url':'" + url + "'" + moreArguments + "}");
    }

    private String call(String tool, String arguments) {
        return ask("tools/call", "{'name':'" + tool + "','arguments':" + arguments + "}")
                .at("/content/0/text")
                .asString();
    }

    private JsonNode ask(String method, String parameters) {
        String request = "{'jsonrpc':'2.0','id':1,'method':'" + method + "','params':" + parameters + "}\n";
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        application
                .stdioServer()
                .serve(new ByteArrayInputStream(request.replace('\'', '"').getBytes(UTF_8)), out);
        return JsonMapper.shared().readTree(out.toByteArray()).path("result");
    }
}
