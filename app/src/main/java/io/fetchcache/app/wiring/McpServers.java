package io.fetchcache.app.wiring;

import io.fetchcache.adapter.mcp.FetchUrlServer;
import io.fetchcache.adapter.mcp.McpTool;
import io.fetchcache.app.settings.SettingDefinitions;
import io.fetchcache.app.settings.Settings;
import io.fetchcache.app.telemetry.Telemetry;
import io.fetchcache.app.telemetry.Version;
import io.fetchcache.domain.Dispatcher;
import io.fetchcache.excerpt.Excerpts;
import java.util.Set;

/**
 * Builds the MCP server for HTTP and for stdio. To ship another tool, add one {@code .tool(…)} line here. The product's
 * own tools are not bound in Guice, because stdio lists them before Guice has loaded.
 */
final class McpServers {
    private McpServers() {}

    /** The {@code added} tools are those that Guice gathered from other modules. */
    static FetchUrlServer create(
            Dispatcher dispatcher, Settings settings, Telemetry telemetry, Excerpts excerpts, Set<McpTool> added) {
        FetchUrlServer.Builder server = FetchUrlServer.builder(dispatcher)
                .defaultMaxChars(settings.get(SettingDefinitions.FETCH_MAX_CHARS))
                .excerpts(excerpts)
                .version(Version.NUMBER)
                .openTelemetry(telemetry);
        added.forEach(server::tool);
        return server.build();
    }
}
