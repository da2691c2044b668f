package io.fetchcache.adapter.mcp;

/** JSON-RPC messages as clients write them. */
final class Requests {
    static final String MODERN_META = """
            "_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}""";

    private Requests() {}

    static String request(int id, String method, String params) {
        return "{\"jsonrpc\":\"2.0\",\"id\":" + id + ",\"method\":\"" + method + "\",\"params\":{" + params + "}}";
    }

    /** A call of the tool, whose {@code arguments} may use single quotes. */
    static String call(int id, String arguments) {
        return request(id, "tools/call", "\"name\":\"fetch_url\",\"arguments\":{" + arguments.replace('\'', '"') + "}");
    }
}
