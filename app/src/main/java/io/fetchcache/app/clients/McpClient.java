package io.fetchcache.app.clients;

import io.fetchcache.domain.FetchException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The MCP clients whose configuration we can write. */
public enum McpClient {
    CLAUDE_CODE("Run this command to add fetchcache to Claude Code, for all your projects."),
    CLAUDE_DESKTOP("Put this in claude_desktop_config.json (Settings, Developer, Edit Config), and restart Claude."),
    CURSOR("Put this in ~/.cursor/mcp.json, or in a project's .cursor/mcp.json."),
    VSCODE("Put this in a project's .vscode/mcp.json, or in the file that 'MCP: Open User Configuration' opens.");

    private static final String SERVER_NAME = "fetchcache";

    private final String instruction;

    McpClient(String instruction) {
        this.instruction = instruction;
    }

    /** The client called {@code name}, in any letter case and with or without separators. */
    public static McpClient named(String name) {
        String wanted = name.toUpperCase(Locale.ROOT).replaceAll("[-_ ]", "");
        return Stream.of(values())
                .filter(client -> client.name().replace("_", "").equals(wanted))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("There is no client " + FetchException.quote(name)
                        + ". Choose claude-code, claude-desktop, cursor or vscode."));
    }

    /** What to do with the configuration. */
    public String instruction() {
        return instruction;
    }

    /** A shell command for Claude Code, and a JSON file for the others. */
    public String configuration(McpServerEntry server) {
        boolean remote = server instanceof McpServerEntry.Remote;
        if (remote && this == CLAUDE_DESKTOP) {
            throw new IllegalArgumentException(
                    "Claude Desktop's configuration file can only start a command. Leave --url out.");
        }
        JsonMapper json = JsonMapper.shared();
        ObjectNode entry = json.createObjectNode();
        if (this == CLAUDE_CODE || this == VSCODE) {
            entry.put("type", remote ? "http" : "stdio");
        }
        entry.setAll(json.<ObjectNode>valueToTree(server));
        entry.removeIf(member -> member.isObject() && member.isEmpty());
        if (this == CLAUDE_CODE) {
            return "claude mcp add-json --scope user " + SERVER_NAME + " '"
                    + entry.toString().replace("'", "'\\''") + "'";
        }
        return json.writerWithDefaultPrettyPrinter()
                .writeValueAsString(Map.of(this == VSCODE ? "servers" : "mcpServers", Map.of(SERVER_NAME, entry)));
    }
}
