// Lists the tools and calls fetch_url with the official TypeScript client, and prints what it saw as JSON.
//
//   node mcp-client.js PAGE_URL MCP_URL
//   node mcp-client.js PAGE_URL COMMAND [ARGUMENT…]
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, server, ...args] = process.argv.slice(2);
const client = new Client({ name: "fetchcache-tests", version: "1" });

// This is where the client reports output that is not protocol.
const errors = [];
client.onerror = (error) => errors.push(String(error));

await client.connect(
  server.startsWith("http://")
    ? new StreamableHTTPClientTransport(new URL(server))
    : new StdioClientTransport({ command: server, args, env: process.env }),
);
const { tools } = await client.listTools();
const result = await client.callTool({ name: "fetch_url", arguments: { url } });
console.log(JSON.stringify({ tools: tools.map((tool) => tool.name), result, errors }));
await client.close();
