package io.fetchcache.app.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fetchcache.testing.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class McpClientTest {
    private static final Path JAVA_HOME = Path.of("/opt/java");

    @ParameterizedTest
    @CsvSource({"Claude Desktop,mcpServers,lib", "cursor,mcpServers,app/target", "VS-Code,servers,lib"})
    void aClientStartsTheLauncherOfTheArchiveOrTheCheckout(
            String client, String member, String folder, @TempDir Path home) throws IOException {
        Path launcher = Files.createFile(home.resolve("fetchcache"));
        McpServerEntry server = McpServerEntry.of(home.resolve(folder + "/fetchcache.jar"), JAVA_HOME, false);

        JsonNode entry = parse(McpClient.named(client).configuration(server))
                .path(member)
                .path("fetchcache");

        assertThat(entry.path("command").asString()).isEqualTo(launcher.toString());
        assertThat(entry.path("args")).hasToString("[\"mcp\"]");
        assertThat(entry.at("/env/JAVA_HOME").asString()).isEqualTo(JAVA_HOME.toString());
    }

    @Test
    void claudeCodesCommandSurvivesAShellWhateverThePath() {
        String jar = "/home/o'brien/my $tools/fetchcache.jar";
        String command = McpClient.CLAUDE_CODE.configuration(McpServerEntry.of(Path.of(jar), JAVA_HOME, false));

        String script = "claude() { printf %s \"$6\"; }; " + command;
        JsonNode entry = parse(
                Product.run(new ProcessBuilder("sh", "-c", script), new byte[0]).stdout());

        assertThat(entry.path("command").asString()).isEqualTo("/opt/java/bin/java");
        assertThat(entry.at("/args/1").asString()).isEqualTo(jar);
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:8080,http://localhost:8080/mcp,false",
        "http://127.0.0.1:8080/mcp/,http://127.0.0.1:8080/mcp,false",
        "http://mcp,http://mcp/mcp,true",
        "https://fetch.test/team/,https://fetch.test/team/mcp,true"
    })
    void aRunningServerIsNamedByItsEndpoint(String given, String url, boolean needsKey) {
        JsonNode entry = parse(McpClient.VSCODE.configuration(McpServerEntry.remote(given, false)))
                .at("/servers/fetchcache");

        assertThat(entry.path("type").asString()).isEqualTo("http");
        assertThat(entry.path("url").asString()).isEqualTo(url);
        assertThat(entry.has("headers")).isEqualTo(needsKey);
    }

    @Test
    void aMistakeNamesTheChoices() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> McpClient.named("claude"))
                .withMessageContaining("claude-code");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> McpServerEntry.remote("ftp://a.test", false))
                .withMessageContaining("--url");
    }

    private static JsonNode parse(String json) {
        return JsonMapper.shared().readTree(json);
    }
}
