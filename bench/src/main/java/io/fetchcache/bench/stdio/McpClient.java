package io.fetchcache.bench.stdio;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An MCP server in a process of its own, asked one thing at a time. */
final class McpClient implements AutoCloseable {
    private final Process process;
    private final Writer requests;
    private final BufferedReader replies;
    private int lastId;

    /** Starts the server, and returns when it has listed its tools. */
    McpClient(ProcessBuilder server) throws IOException {
        process = server.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        requests = process.outputWriter(UTF_8);
        replies = process.inputReader(UTF_8);
        ask(
                "initialize",
                Map.of(
                        "protocolVersion", "2025-06-18",
                        "capabilities", Map.of(),
                        "clientInfo", Map.of("name", "bench", "version", "1")));
        send(Map.of("jsonrpc", "2.0", "method", "notifications/initialized"));
        if (ask("tools/list", Map.of()).path("tools").isEmpty()) {
            throw new IOException(server.command() + " lists no tool");
        }
    }

    /** The text of the tool's result, or an empty one if it reports an error. */
    String call(String tool, Map<String, Object> arguments) throws IOException {
        JsonNode result = ask("tools/call", Map.of("name", tool, "arguments", arguments));
        return result.path("isError").asBoolean(false)
                ? ""
                : result.at("/content/0/text").asString("");
    }

    /** The process's own resident memory, in millions of bytes. It needs Linux. */
    double residentMegabytes() throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                .filter(line -> line.startsWith("VmRSS:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024 / 1e6)
                .sum();
    }

    private JsonNode ask(String method, Map<String, Object> params) throws IOException {
        send(Map.of("jsonrpc", "2.0", "id", ++lastId, "method", method, "params", params));
        for (String line = replies.readLine(); line != null; line = replies.readLine()) {
            // The reference server runs npm on its first fetch, and lets it write here.
            if (line.startsWith("{")) {
                JsonNode message = JsonMapper.shared().readTree(line);
                if (message.path("id").asInt(0) == lastId) {
                    return message.path("result");
                }
            }
        }
        throw new IOException("The server ended without answering " + method);
    }

    private void send(Map<String, Object> message) throws IOException {
        requests.write(JsonMapper.shared().writeValueAsString(message) + "\n");
        requests.flush();
    }

    @Override
    public void close() throws IOException {
        requests.close();
        process.onExit().join();
    }
}
